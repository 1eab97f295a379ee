import { dollars, percent, seconds } from "../display";

export interface Metric {
  label: string;
  help: string;
  format(value: number | null): string;
  /** Why it is a dash, when it is. */
  unknown: string;
  lowerIsBetter?: true;
}

const score = (
  label: string,
  help: string,
  unknown = "Nothing in this slice gives this figure",
): Metric => ({
  label,
  help,
  unknown,
  format: percent,
});
const NO_COST = "The run states no cost, or its pages are unknown";

/** Every figure that a page or an export can show. */
export const METRICS = {
  valueF1: score(
    "Value F1",
    "The harmonic mean of precision and recall over a document's cells, averaged over documents. A missing document scores zero.",
  ),
  precision: score(
    "Precision",
    "Correct cells as a share of those predicted, averaged over documents.",
  ),
  recall: score(
    "Recall",
    "Correct cells as a share of those in the gold, averaged over documents.",
  ),
  wordF1: score(
    "Word F1",
    "F1 of cells that are correct and cited with a box at IoU 0.5 or more, over documents whose gold has boxes.",
    "The gold has no boxes here",
  ),
  pageF1: score(
    "Page F1",
    "F1 of cells that are correct and cited on the right page, over documents whose gold has pages.",
    "The gold has no pages here",
  ),
  completeness: score(
    "Completeness",
    "The share of the gold's list records that were found: more than half of a record's cells are correct.",
    "The gold has no records here",
  ),
  validRate: score(
    "Valid rate",
    "The share of documents whose prediction parses and conforms to the schema.",
  ),
  passRate: score(
    "Pass rate",
    "Fields passed, of all fields. A list is one field, and an invalid document passes none.",
    "Only the declared rulebook has a pass rate",
  ),
  validPassRate: score(
    "Pass rate, valid only",
    "The pass rate over valid documents only.",
    "No document is valid",
  ),
  costPerPage: {
    label: "Cost per page",
    help: "The mean of each document's cost over its pages. Costs are self-reported.",
    unknown: NO_COST,
    format: dollars,
    lowerIsBetter: true,
  },
  costPerCorrect: {
    label: "Cost per correct",
    help: "Total cost over correct cells, for the documents that state a cost. Costs are self-reported.",
    unknown: "The run states no cost, has no correct cell, or the answers are hidden",
    format: dollars,
    lowerIsBetter: true,
  },
  latencySeconds: {
    label: "Latency",
    help: "Mean seconds a document, as the run states them.",
    unknown: "The run states no latency",
    format: seconds,
    lowerIsBetter: true,
  },
} satisfies Record<string, Metric>;

export type MetricName = keyof typeof METRICS;
export const METRIC_NAMES = Object.keys(METRICS) as MetricName[];

export const MAX_COMPARED = 6;

export const SCORE_AXES = ["valueF1", "wordF1", "pageF1", "completeness"] as const;
export const COST_AXES = ["costPerPage", "costPerCorrect", "latencySeconds"] as const;

export function allMetrics(rulebook: string): MetricName[] {
  return METRIC_NAMES.filter(
    (name) => rulebook === "declared" || !["passRate", "validPassRate"].includes(name),
  );
}

/** The columns of a board under a rulebook. */
export function boardMetrics(rulebook: string): MetricName[] {
  return [
    ...SCORE_AXES,
    "validRate",
    ...(rulebook === "declared" ? (["passRate"] as const) : []),
    ...COST_AXES,
  ];
}
