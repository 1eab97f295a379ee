import { decimal, markEstimate, percent, perThousand, seconds } from "../../display";
import {
  byFigure,
  FIGURE_NAMES,
  figureOf,
  type FigureName,
  type FigureWith,
} from "../../scoring/figures";

export interface Metric {
  label: string;
  help: string;
  format(value: number | null): string;
  /** Why it is a dash, when it is. */
  unknown: string;
  lowerIsBetter?: true;
}

const FORMATS = { share: percent, dollars: perThousand, seconds };

export type MetricName = Exclude<FigureName, FigureWith<{ unlisted: true }>>;
export const METRIC_NAMES = FIGURE_NAMES.filter((name) => !figureOf(name).unlisted) as MetricName[];

/** The table of figures, as pages and exports write them. */
export const METRICS = byFigure(({ label, help, unknown, unit }): Metric => ({
  label,
  help,
  unknown,
  format: FORMATS[unit],
  ...(unit !== "share" && { lowerIsBetter: true }),
}));

export type SomeFigures = Partial<Record<FigureName, number | null>>;

export const isRare = (name: MetricName) => !!figureOf(name).rare;

export const isEstimate = (figures: SomeFigures, name: MetricName) =>
  figureOf(name).unit === "dollars" && !!figures.estimatedShare;

/** One of a run's figures, marked if it rests on an estimate. */
export function figureText(figures: SomeFigures, name: MetricName): string {
  const text = METRICS[name].format(figures[name] ?? null);
  return isEstimate(figures, name) ? markEstimate(text, figures) : text;
}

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
  coverage: {
    label: "With confidence",
    help: "Coverage: the share of returned values that have a confidence score.",
    unknown: NO_SCORES,
    format: percent,
  },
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
  return METRIC_NAMES.filter((name) => (figureOf(name).rulebook ?? rulebook) === rulebook);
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
