import { policyOf } from "../../accounts/policy";
import { percent, points, UNKNOWN } from "../../display";
import { publicBoard } from "../../benchmarks/published/boards";
import { toCsv } from "../../formats/exports/tables";
import { axisOf } from "../../formats/names/tags";
import type { Entry } from "../rankings/entries";
import { cellText, writeTable, type TableFormat } from "../views/export";
import { metricCell } from "../views/rows";
import { METRICS, type MetricName } from "../scores/figures";
import { originText } from "./finding";
import type { Pair } from "./pairs";
import type { Comparison } from "./read-comparison";

const figureText = (entry: Entry, name: MetricName) =>
  `${name === "valueF1" && !entry.exact ? "at least " : ""}${cellText(metricCell(entry, name))}`;

const attemptedText = (entry: Entry) =>
  entry.attempted === null ? UNKNOWN : `${entry.attempted}/${entry.documents}`;

/** Which documents a comparison is of, for a reader who has only the table. */
export function describeComparison({ standings, slice, isHeld }: Comparison): string {
  return [
    `${standings.catalog.describe(slice)}.`,
    isHeld && `Held to the ${slice.positions.length} that all attempted.`,
    standings.timeLimit === "lifted" && "Without the time limit.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** With hidden answers, p is only an upper bound. */
export function pText(p: number | null, isRounded: boolean): string {
  if (p === null) return UNKNOWN;
  if (isRounded) return p < 1 ? `at most ${p}` : "not clear";
  return p < 0.001 ? "under 0.001" : p.toFixed(3);
}

/** For each entry but the last, its pairs with the later ones, in their columns. */
function pairRows({ entries, names, pairs }: Comparison) {
  return entries.slice(0, -1).map(({ id }, at) => ({
    name: names[at]!,
    cells: entries.map((other) => pairs.find(({ a, b }) => a === id && b === other.id)),
  }));
}

type Value = string | number | boolean | null | undefined;

function csvOf(comparison: Comparison): string {
  const { standings, entries, names, metrics, slices } = comparison;
  const view = describeComparison(comparison);
  function row<T>(
    figure: string,
    items: T[],
    valueOf: (item: T) => Value,
    { tag = "", against = "" } = {},
  ) {
    return [figure, tag, against, ...items.map(valueOf), standings.version?.signature, view];
  }
  const whole = ["id", "standing", "rank", "attempted", "documents", "exact", ...metrics] as const;
  return toCsv([
    ["figure", "slice", "a", ...names, "signature", "view"],
    ...whole.map((name) => row(name, entries, (entry) => entry[name])),
    ...slices.flatMap(({ tag, entries }) =>
      metrics
        .filter((name) => entries.some((entry) => entry && entry[name] !== null))
        .map((name) => row(name, entries, (entry) => entry?.[name], { tag })),
    ),
    ...pairRows(comparison).flatMap(({ name: against, cells }) => [
      row("difference", cells, (pair) => pair?.difference, { against }),
      row("intervalLow", cells, (pair) => pair?.interval?.[0], { against }),
      row("intervalHigh", cells, (pair) => pair?.interval?.[1], { against }),
      row("p", cells, (pair) => pair?.p, { against }),
    ]),
  ]);
}

/** A comparison as a table with a column for each entry. CSV keeps the unrounded figures. */
export function exportComparison(comparison: Comparison, format: TableFormat): string {
  if (format === "csv") return csvOf(comparison);
  const { benchmark, standings, entries, names, metrics, slices, figure } = comparison;
  const gapText = (pair?: Pair) => {
    if (!pair) return "";
    const test = pair.p === null ? "" : ` (p ${pText(pair.p, policyOf(benchmark).roundsFigures)})`;
    return points(pair.difference) + test;
  };
  const signature = standings.version ? ` Signature ${standings.version.signature}.` : "";
  const interest = [publicBoard(benchmark.slug)?.interest, originText(comparison)]
    .filter(Boolean)
    .join(" ");
  const attempted = entries.map(attemptedText);
  const table = {
    caption: `${benchmark.name}: ${describeComparison(comparison)}${interest ? ` ${interest}` : ""}${signature}`,
    header: ["Figure", ...names],
    textColumns: [0],
    nameColumn: 0,
    rows: [
      ["Standing", ...entries.map(({ standing }) => standing)],
      ...(entries.some((entry) => entry.attempted !== null) ? [["Attempted", ...attempted]] : []),
      ...metrics.map((name) => [
        METRICS[name].label,
        ...entries.map((entry) => figureText(entry, name)),
      ]),
      ...slices.map((part) => [
        `${METRICS[figure].label}, ${axisOf(part.tag)}: ${part.label}`,
        ...part.entries.map((entry) => percent(entry?.[figure])),
      ]),
      ...pairRows(comparison).map(({ name, cells }) => [
        `Lead of ${name}, in points`,
        ...cells.map(gapText),
      ]),
    ],
  };
  return writeTable(table, format);
}
