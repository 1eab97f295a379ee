import { percent, UNKNOWN } from "../../display";
import { toLatex } from "../../formats/exports/latex";
import { toCsv, toMarkdown } from "../../formats/exports/tables";
import type { Board } from "./board";
import { metricsWithData } from "./columns";
import type { Entry } from "./entries";
import { boardMetrics, METRICS, type MetricName } from "../scores/figures";

export const TABLE_FORMATS = {
  csv: "text/csv",
  md: "text/markdown",
  tex: "application/x-tex",
} as const;

export const figureText = (entry: Entry, name: MetricName) =>
  `${name === "valueF1" && !entry.exact ? "at least " : ""}${METRICS[name].format(entry[name])}`;

export const attemptedText = (entry: Entry) =>
  entry.attempted === null ? UNKNOWN : `${entry.attempted}/${entry.documents}`;

const rankText = ({ rank, publishedRank }: Entry) => String(rank ?? publishedRank ?? UNKNOWN);

/** Which documents and systems a table holds, for a reader who has only the table. */
export function describeView({ standings, slice, filter, shown, matching }: Board): string {
  return [
    `${standings.catalog.describe(slice)}.`,
    standings.timeLimit === "lifted" && "Without the time limit.",
    filter && `${filter} Ranks are those of the whole board.`,
    shown.length < matching.length && `${shown.length} of ${matching.length} systems are listed.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A board's view as a table. CSV keeps the unrounded figures; the others read as the page does. */
export function exportBoard(board: Board, format: keyof typeof TABLE_FORMATS): string {
  const { benchmark, standings, shown } = board;
  const view = describeView(board);
  const metrics = boardMetrics(standings.version?.rulebook ?? benchmark.rulebook);
  if (metricsWithData(board).includes("criticalF1")) metrics.push("criticalF1");
  if (format === "csv") {
    const plain = [
      "rank",
      "publishedRank",
      "system",
      "organisation",
      "category",
      "standing",
      ...metrics,
      "attempted",
      "documents",
      "exact",
      "submissionId",
    ] as const;
    const rows = shown.map((entry) => [
      ...plain.map((name) => entry[name]),
      ...(entry.interval ?? [null, null]),
      ...(entry.rankRange ?? [null, null]),
      entry.submissionId && standings.version!.signature,
      view,
      entry.organisationVerified,
      entry.repeats,
    ]);
    return toCsv([
      [
        ...plain,
        "intervalLow",
        "intervalHigh",
        "rankLow",
        "rankHigh",
        "signature",
        "view",
        "organisationVerified",
        "repeats",
      ],
      ...rows,
    ]);
  }
  const known = metricsWithData(board).filter((name) => metrics.includes(name));
  const table = {
    caption: `${benchmark.name}: ${view}${standings.version ? ` Signature ${standings.version.signature}.` : ""}`,
    header: [
      "Rank",
      "System",
      "Standing",
      ...known.map((name) => METRICS[name].label),
      "Attempted",
      "95% interval",
      "Rank range",
    ],
    textColumns: [1, 2],
    nameColumn: 1,
    rows: shown.map((entry) => [
      rankText(entry),
      entry.repeats ? `${entry.system} (mean of ${entry.repeats} runs)` : entry.system,
      entry.standing,
      ...known.map((name) => figureText(entry, name)),
      attemptedText(entry),
      entry.interval?.map(percent).join("–") ?? UNKNOWN,
      entry.rankRange?.join("–") ?? UNKNOWN,
    ]),
  };
  return format === "md" ? toMarkdown(table) : toLatex(table);
}
