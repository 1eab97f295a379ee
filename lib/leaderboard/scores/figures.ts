import { decimal, percent, perThousand, seconds } from "../../display";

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
    "Accuracy",
    "Value F1: the harmonic mean of precision and recall over a document's values, averaged over documents. A missing document scores zero.",
  ),
  perfectRate: score(
    "Perfect documents",
    "The share of documents in which every value is right.",
    "It is not given where the answers are hidden",
  ),
  criticalF1: score(
    "Critical fields",
    "Value F1 over the fields that are marked as critical, averaged over the documents that have any.",
    "No field is marked as critical",
  ),
  precision: score(
    "Precision",
    "Correct cells as a share of those predicted, averaged over documents.",
  ),
  recall: score(
    "Recall",
    "Correct cells as a share of those in the ground truth, averaged over documents.",
  ),
  wordF1: score(
    "Word evidence",
    "F1 of cells that are correct and cited with a box at IoU 0.5 or more, over documents whose ground truth has boxes.",
    "The ground truth has no boxes here",
  ),
  pageF1: score(
    "Page evidence",
    "F1 of cells that are correct and cited on the right page, over documents whose ground truth has pages.",
    "The ground truth has no pages here",
  ),
  completeness: score(
    "Completeness",
    "The share of the ground truth's list records that were found: more than half of a record's cells are correct.",
    "The ground truth has no records here",
  ),
  validRate: score(
    "Valid documents",
    "The share of documents whose prediction parses and conforms to the schema.",
  ),
  passRate: score(
    "Fields passed",
    "Fields passed, of all fields. A list is one field, and an invalid document passes none.",
    "Only the declared scoring rules have a pass rate",
  ),
  validPassRate: score(
    "Fields passed, valid only",
    "The pass rate over valid documents only.",
    "No document is valid",
  ),
  costPerPage: {
    label: "$ per 1,000 pages",
    help: "The mean of each document's cost per page, times 1,000. Costs are self-reported.",
    unknown: NO_COST,
    format: perThousand,
    lowerIsBetter: true,
  },
  costPerCorrect: {
    label: "$ per 1,000 correct values",
    help: "Total cost over correct values, times 1,000, for the documents that state a cost. Costs are self-reported.",
    unknown: "The run states no cost, has no correct cell, or the answers are hidden",
    format: perThousand,
    lowerIsBetter: true,
  },
  latencySeconds: {
    label: "Time a document",
    help: "Mean seconds a document, as the run states them.",
    unknown: "The run states no latency",
    format: seconds,
    lowerIsBetter: true,
  },
} satisfies Record<string, Metric>;

export type MetricName = keyof typeof METRICS;
export const METRIC_NAMES = Object.keys(METRICS) as MetricName[];

const NO_SCORES = "The run states no confidence";
const loss = (label: string, help: string): Metric => ({
  label,
  help: `${help} Lower is better.`,
  unknown: NO_SCORES,
  format: decimal,
  lowerIsBetter: true,
});

/** The figures of `summary.confidence`. */
export const CONFIDENCE_METRICS = {
  coverage: score(
    "With confidence",
    "Coverage: the share of returned values that have a confidence score.",
    NO_SCORES,
  ),
  augrc: loss(
    "AUGRC",
    "The share of all values that are wrong and get through, averaged over every threshold.",
  ),
  auroc: {
    label: "AUROC",
    help: "The chance that a correct value has a higher score than a faulty one. A guess gives 0.5, and higher is better.",
    unknown: "It needs both a correct and a faulty value with a score",
    format: decimal,
  },
  brier: loss(
    "Brier score",
    "The mean squared gap between a score and whether its value is right.",
  ),
  ece: loss(
    "Calibration error",
    "ECE: how far scores are from the share of values that are right, over ten ranges of score.",
  ),
} satisfies Record<string, Metric>;

export type ConfidenceName = keyof typeof CONFIDENCE_METRICS;
export const CONFIDENCE_NAMES = Object.keys(CONFIDENCE_METRICS) as ConfidenceName[];
export const isConfidenceName = (name: string): name is ConfidenceName =>
  Object.hasOwn(CONFIDENCE_METRICS, name);

export const MAX_COMPARED = 6;

export const SCORE_AXES = ["valueF1", "perfectRate", "wordF1", "pageF1", "completeness"] as const;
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
