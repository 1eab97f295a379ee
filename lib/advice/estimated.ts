// A draft that is only partly checked counts each system's errors by the other systems' votes. The
// questions that were answered tell how many it really makes, so its counts are brought to that.
import type { DocumentResult } from "../scoring";
import { addDocument, mixedWith, noSums, shareOf } from "../stats/clustered";
import type { Range } from "../stats/sample";
import { outcomeOf, type Ladder } from "./ladder";
import { wholeAccuracyOf, type Plan } from "./plan";

/** A system's accuracy on the documents that it answered, were every question answered. */
export interface Estimated {
  accuracy: number;
  range: Range;
}

/**
 * The share of a run's values that would be right, given how far each document's score is expected
 * to move. A score weighs documents alike, so it would hide the errors of the long ones.
 */
export function shiftedAccuracyOf(
  documents: { result: DocumentResult; shift: number; weight: number }[],
): number {
  const sums = noSums();
  for (const { result, shift, weight } of documents) {
    const { passed, right } = outcomeOf(result, 0, "value");
    const gained =
      shift > 0 ? ((passed - right) * shift) / (1 - result.valueF1 || 1) : passed * shift;
    addDocument(sums, Math.max(0, Math.min(passed, right + gained)), passed, weight);
  }
  return shareOf(sums) ?? 0;
}

/**
 * Errors that the draft wrongly counts go from every threshold alike. Those that it misses are
 * spread over the right values, since nothing says that a score would catch them.
 */
export function atAccuracy(ladder: Ladder, accuracy: number): Ladder {
  const drafted = wholeAccuracyOf(ladder);
  if (Math.abs(accuracy - drafted) < 1e-12) return ladder;
  const isWorse = accuracy < drafted;
  const kept = isWorse ? accuracy / drafted : (1 - accuracy) / (1 - drafted);
  const added = isWorse ? 0 : 1 - kept;
  return ladder.map(({ threshold, folds }) => ({
    threshold,
    folds: folds.map((tally) => ({ ...tally, accuracy: mixedWith(tally.accuracy, kept, added) })),
  }));
}

function widened(figure: number, range: Range | null | undefined, [down, up]: Range): Range {
  const [low, high] = range ?? [figure, figure];
  return [
    Math.max(0, figure - Math.hypot(figure - low, down)),
    figure + Math.hypot(high - figure, up),
  ];
}

/** The choice of documents and the choice of questions are two chances, so they add as squares. */
export function withDoubt(plan: Plan, { accuracy, range }: Estimated, valuesPerPage: number): Plan {
  const worse = accuracy - range[0];
  const better = range[1] - accuracy;
  if (plan.accuracy !== null) {
    const [low, high] = widened(plan.accuracy, plan.interval, [worse, better]);
    return { ...plan, interval: [low, Math.min(1, high)] };
  }
  const doubt: Range = [better * valuesPerPage, worse * valuesPerPage];
  return { ...plan, correctedRange: widened(plan.corrected, plan.correctedRange, doubt) };
}
