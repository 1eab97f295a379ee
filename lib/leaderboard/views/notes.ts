// What a reader must be told of a view, wherever it is shown.
import { publicBoard } from "../../benchmarks/published/boards";
import { listed, plural } from "../../display";
import { MIN_DOCUMENTS_TO_TELL } from "../../stats/sample";
import type { Standing } from "../rankings/entries";
import { KINDS } from "../rankings/kinds";
import { sliceText } from "../scores/catalog";
import { CONFIDENCE_METRICS, METRICS } from "../scores/figures";
import type { Snapshot } from "./snapshot";

export interface Note {
  text: string;
  /** The part of the text that names where figures or outputs were published. */
  source?: string;
}

const said = <T>(items: (T | false | 0 | "" | null | undefined)[]) => items.filter(Boolean) as T[];

/** Which systems a filter lets through, as in "systems of the kind “Coding agent”". */
export function filterText({ category, kind, open, q }: Snapshot["filter"]): string {
  const conditions = said<string>([
    category && `in the category “${category}”`,
    kind && `of the kind “${KINDS[kind].label}”`,
    open && "with open weights",
    q && `matching “${q}”`,
  ]);
  return conditions.length ? `systems ${conditions.join(" and ")}` : "";
}

/** Which documents and systems it holds. */
export function scopeOf({ slice, documents, untimed, version, filter }: Snapshot): string {
  const limit = version?.timeLimitSeconds;
  return said<string>([
    `${sliceText(slice, documents)}.`,
    documents > 0 &&
      documents < MIN_DOCUMENTS_TO_TELL &&
      "That is too few to tell systems apart with confidence.",
    untimed && "Without the time limit.",
    limit && `A document that took more than ${plural(limit, "second")} scores zero.`,
    filterText(filter) && `Filtered to ${filterText(filter)}. Ranks are those of the whole board.`,
  ]).join(" ");
}

const SOURCE_NOTES: Partial<Record<Standing, (source: string) => string>> = {
  reported: (source) => `Reported figures are from ${source}, and were not scored here.`,
  "self-reported": (source) =>
    `Self-reported figures are from ${source}, and are their maker’s own.`,
  published: (source) => `Published outputs are from ${source}, and were scored here.`,
};

/** Where the figures of the given places come from, and who has a stake in them. */
export function originsOf(snapshot: Snapshot): Note[] {
  const { benchmark, places, paper, measure, date, hidden, version, openQuestions } = snapshot;
  const entries = places.flatMap(({ row, filteredOut }) => (row && !filteredOut ? row.entry : []));
  const sources = Object.entries(SOURCE_NOTES).flatMap(([standing, noteOn]) => {
    const named = entries.flatMap((entry) => (entry.standing === standing && entry.source) || []);
    return [...new Set(named)].map((source) => ({ text: noteOn(source), source }));
  });
  const plain = said<string>([
    date,
    publicBoard(benchmark.slug)?.interest,
    publicBoard(benchmark.slug)?.caveat,
    paper && (measure ?? "These figures follow the paper's own rules."),
    hidden && version && "The answers are hidden, so figures are rounded to a tenth of a point.",
    openQuestions &&
      `The ground truth has ${plural(openQuestions, "open question")}, which can still change the winner, so no system is ranked. A range beside a score is what the answers could make of it.`,
  ]);
  return [...sources, ...plain.map((text) => ({ text }))];
}

function groupsText({ groups, figure }: Snapshot): string {
  const names = groups.map(({ label, documents }) =>
    documents ? `${label} (${plural(documents, "document")})` : label,
  );
  const verb =
    names.length > 1
      ? "are slices of the documents. Their columns give"
      : "is a slice of the documents. Its column gives";
  return names.length
    ? `${listed(names)} ${verb} ${METRICS[figure].label.toLowerCase()}, in percent.`
    : "";
}

function sortedText({ sorting }: Snapshot): string | null {
  if (!sorting) return null;
  if (sorting.by === "system")
    return `Sorted by name${sorting.dir === "asc" ? "" : ", in reverse"}.`;
  const figures = {
    ...METRICS,
    ...CONFIDENCE_METRICS,
    attempted: { label: "Documents attempted" },
  };
  return `Sorted by “${figures[sorting.by].label}”, ${sorting.dir === "asc" ? "lowest" : "highest"} first.`;
}

/** What the table leaves out, and how it is ordered. */
export function tableNotesOf(snapshot: Snapshot): Note[] {
  const { leftOut, places, figure, tableNotes = [] } = snapshot;
  const ownRows = leftOut["self-reported"];
  const { "by authors": byAuthors, "no figure": noFigure, outdated, unreported, groups } = leftOut;
  const withdrawn = places.filter(({ listed, row }) => listed && !row).length;
  const systems = (amount: number) => plural(amount, "reported system is", "reported systems are");
  return said<string>([
    ...tableNotes,
    groupsText(snapshot),
    sortedText(snapshot),
    byAuthors && `Its authors leave ${plural(byAuthors, "system")} out of the ranking.`,
    ownRows &&
      `${plural(ownRows, "system is", "systems are")} not ranked, because only ${ownRows > 1 ? "their makers report them" : "its maker reports it"}.`,
    noFigure &&
      `${systems(noFigure)} not ranked, for want of a figure for ${METRICS[figure].label.toLowerCase()}.`,
    outdated &&
      `${systems(outdated)} not ranked, because the ground truth or the rules have been changed here since.`,
    unreported &&
      `${systems(unreported)} left out, because no figures are published for this view.`,
    groups && `There is no room for ${plural(groups, "more column")} of slices.`,
    withdrawn &&
      `${plural(withdrawn, "entry has", "entries have")} been withdrawn since. Only the rank and the score remain, so that the other ranks still stand.`,
  ]).map((text) => ({ text }));
}
