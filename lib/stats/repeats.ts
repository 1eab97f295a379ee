// The mean of repeated runs is uncertain twice over. Resampling documents covers which documents
// were drawn, and the luck of each answer. It misses what moves a whole run at once, such as a
// provider's bad day. That gets a margin of its own, and the margins add as squares (Banerjee).
import { SIGNIFICANCE } from "./ranks";
import { average, sum, type Range } from "./sample";
import { bisect, normalPoint, studentPoint } from "./student";

/** What run-wide luck adds to the variance of a mean of runs. */
export interface RunEffect {
  variance: number;
  freedom: number;
}

/** Below this, Student's tails cannot be told from zero in floating point. */
const LEAST_P = 1e-15;

/** The sample variance of two or more values. */
export function varianceOf(values: number[]): number {
  const mean = average(values);
  return sum(values.map((value) => (value - mean) ** 2)) / (values.length - 1);
}

/** Each document's mean over the runs. */
export const documentMeans = (scores: number[][]) =>
  scores[0]!.map((_, at) => average(scores.map((run) => run[at]!)));

/** From the runs' totals alone, so all of their spread is taken to be run-wide. */
export const effectOfTotals = (totals: number[]): RunEffect => ({
  variance: varianceOf(totals) / totals.length,
  freedom: totals.length - 1,
});

/** The spread of the runs' totals, less what the luck of single answers explains. */
export function runEffect(scores: number[][], weights: number[]): RunEffect {
  const totals = scores.map((run) => sum(run.map((score, at) => score * weights[at]!)));
  const { variance, freedom } = effectOfTotals(totals);
  const documents = weights.length;
  const noiseOf = (weight: number, at: number) =>
    weight ** 2 * varianceOf(scores.map((run, each) => run[at]! - totals[each]!));
  const noise = (sum(weights.map(noiseOf)) * documents) / Math.max(1, documents - 1);
  return { variance: Math.max(0, variance - noise / scores.length), freedom };
}

const squaredMargin = (effects: RunEffect[], p: number) =>
  sum(effects.map(({ variance, freedom }) => variance * studentPoint(p, freedom) ** 2));

/** A 95% interval over documents, made to cover runs too. `least` is -1 for a difference. */
export function widen(
  range: Range | null,
  centre: number,
  effects: RunEffect[],
  least = 0,
): Range | null {
  const margin = Math.sqrt(squaredMargin(effects, SIGNIFICANCE));
  if (!range || !margin) return range;
  const [low, high] = range;
  return [
    Math.max(least, centre - Math.hypot(centre - low, margin)),
    Math.min(1, centre + Math.hypot(high - centre, margin)),
  ];
}

/**
 * A gap's p over documents, made to cover runs too: the level at which the two margins together
 * just reach the gap. It is never below the p that it is given.
 */
export function pOverRuns(p: number, gap: number, effects: RunEffect[]): number {
  if (effects.every(({ variance }) => !variance)) return p;
  const least = Math.max(p, LEAST_P);
  const z = normalPoint(least);
  if (!z || !gap) return 1;
  const isWithinGap = (level: number) =>
    (normalPoint(level) / z) ** 2 + squaredMargin(effects, level) / gap ** 2 < 1;
  return Math.exp(bisect(Math.log(least), 0, (logLevel) => isWithinGap(Math.exp(logLevel))));
}

/** Both for the gap between two means. */
export const gapOverRuns = (
  { interval, p }: { interval: Range | null; p: number },
  gap: number,
  effects: RunEffect[],
) => ({ interval: widen(interval, gap, effects, -1), p: pOverRuns(p, gap, effects) });
