import type { Viewer } from "../../accounts/viewer";
import { publicBoard } from "../../benchmarks/published/boards";
import { listedPlaces, readCitation } from "../../citations/read";
import { longDay, percent, plural } from "../../display";
import { readInput } from "../../input";
import { readBoard } from "../../leaderboard/rankings/board";
import { dateOf } from "../../leaderboard/rankings/dates";
import { partialNote } from "../../leaderboard/rankings/entries";
import { boardQuerySchema } from "../../leaderboard/rankings/query";
import { sliceText } from "../../leaderboard/scores/catalog";
import { METRICS } from "../../leaderboard/scores/figures";
import { filterText } from "../../leaderboard/views/notes";
import { metricCell } from "../../leaderboard/views/rows";
import { snapshotOf, type Snapshot, type SnapshotPlace } from "../../leaderboard/views/snapshot";
import { MIN_DOCUMENTS_TO_TELL } from "../../stats/sample";
import { PICTURE_ROWS, type Picture } from "./types";

/** What changes who leads. A search would let a link put its own words under the site's name. */
const SHARED = ["tag", "mix", "kind", "open", "table", "untimed", "version"];

export const sharedView = <T>(query: Record<string, T>) =>
  Object.fromEntries(Object.entries(query).filter(([name]) => SHARED.includes(name)));

type Row = SnapshotPlace["row"];

/** What must stand beside an entry's name wherever its score does. */
function doubtOf(row: Row): string | undefined {
  if (!row) return undefined;
  const doubts = [
    row.entry.tuned && "tuned on the test set",
    row.entry.standing === "self-submitted" && "self-submitted",
    partialNote(row.entry),
  ];
  return doubts.filter(Boolean).join(", ") || undefined;
}

/** There is no room to explain a price that is estimated or partial, so it is left out. */
function priceOf(row: Row): string | undefined {
  const { text, note } = row ? metricCell(row.entry, "costPerPage") : {};
  return text && !note ? `${text} / 1k pages` : undefined;
}

export function interestIn(slug: string): string | undefined {
  const board = publicBoard(slug);
  if (!board) return undefined;
  const { publisher, interest = `${publisher} makes this benchmark.`, caveat } = board;
  return caveat ? `${interest} ${caveat}` : interest;
}

function pictureOf(snapshot: Snapshot, places: SnapshotPlace[], date: string): Picture {
  const { benchmark, benchmarkName, figure, total, slice, documents, filter, untimed } = snapshot;
  const only = filterText(filter);
  const areFew = documents > 0 && documents < MIN_DOCUMENTS_TO_TELL;
  const subtitle = [
    `${plural(total, "system")}, by ${METRICS[figure].label.toLowerCase()}.`,
    `${sliceText(slice, documents)}${areFew ? ", too few to tell them apart" : ""}.`,
    only && `Only ${only}.`,
    untimed && "Without the time limit.",
  ];
  return {
    title: benchmarkName,
    subtitle: places.length ? subtitle.filter(Boolean).join(" ") : "No system is ranked here.",
    slice: snapshot.tags.length ? slice : undefined,
    rows: places.slice(0, PICTURE_ROWS).map(({ rank, score, row }) => ({
      rank,
      name: row?.entry.system ?? "Withdrawn",
      value: percent(score),
      aside: doubtOf(row) ?? priceOf(row),
      isInDoubt: !!doubtOf(row),
    })),
    date,
    interest: interestIn(benchmark.slug),
  };
}

export async function boardPicture(viewer: Viewer, slug: string, search: Record<string, unknown>) {
  const query = readInput(boardQuerySchema, sharedView(search));
  const board = await readBoard(viewer, slug, { ...query, offset: 0, limit: PICTURE_ROWS });
  const snapshot = snapshotOf(board);
  const places = snapshot.places.filter(({ listed }) => listed);
  const date = dateOf(board.standings);
  return pictureOf(snapshot, places, date ? `Figures ${date.phrase}` : "");
}

export async function citationPicture(viewer: Viewer, id: string) {
  const citation = await readCitation(viewer, id);
  return pictureOf(citation, listedPlaces(citation), `Frozen on ${longDay(citation.createdAt)}`);
}

/** The leaders in a sentence, for where the picture is not shown. */
export function describePicture({ subtitle, rows, date, interest }: Picture): string {
  const leaders = rows
    .slice(0, 3)
    .map(({ rank, name, value, aside, isInDoubt }) =>
      [rank && `${rank}.`, name, value, isInDoubt && `(${aside})`].filter(Boolean).join(" "),
    );
  const parts = [
    leaders.length && `${leaders.join(", ")}.`,
    subtitle,
    date && `${date}.`,
    interest,
  ];
  return parts.filter(Boolean).join(" ");
}
