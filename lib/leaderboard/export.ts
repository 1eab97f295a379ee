import { percent, UNKNOWN } from "../display";
import { toCsv, toLatex, toMarkdown } from "../formats/exports/tables";
import type { Board } from "./board";
import type { Entry } from "./entries";
import { boardMetrics, METRICS } from "./metrics";

export const TABLE_FORMATS = {
  csv: "text/csv",
  md: "text/markdown",
  tex: "application/x-tex",
} as const;

const rankText = ({ rank, publishedRank }: Entry) => String(rank ?? `(${publishedRank})`);

/** A board's view as a table. CSV keeps the unrounded figures; the others read as the page does. */
export function exportBoard(
  { benchmark, standings, slice, shown }: Board,
  format: keyof typeof TABLE_FORMATS,
): string {
  const metrics = boardMetrics(standings.version?.rulebook ?? benchmark.rulebook);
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
    ]);
    return toCsv([
      [...plain, "intervalLow", "intervalHigh", "rankLow", "rankHigh", "signature"],
      ...rows,
    ]);
  }
  const table = {
    caption: `${benchmark.name}: ${standings.catalog.describe(slice)}.${standings.version ? ` Signature ${standings.version.signature}.` : ""} A rank in brackets is its authors' own.`,
    header: [
      "Rank",
      "System",
      "Standing",
      ...metrics.map((name) => METRICS[name].label),
      "Attempted",
      "Value F1, 95%",
      "Rank range",
    ],
    textColumns: [1, 2],
    rows: shown.map((entry) => [
      rankText(entry),
      entry.system,
      entry.standing,
      ...metrics.map(
        (name) =>
          `${name === "valueF1" && !entry.exact ? "at least " : ""}${METRICS[name].format(entry[name])}`,
      ),
      entry.attempted === null ? UNKNOWN : `${entry.attempted}/${entry.documents}`,
      entry.interval?.map(percent).join("–") ?? UNKNOWN,
      entry.rankRange?.join("–") ?? UNKNOWN,
    ]),
  };
  return format === "md" ? toMarkdown(table) : toLatex(table);
}
