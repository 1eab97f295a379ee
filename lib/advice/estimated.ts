// A draft that is only partly checked counts each system's errors by the other systems' votes. The
// questions that were answered tell how many it really makes, so its counts are brought to that.
import { mixedWith } from "../stats/clustered";
import type { Range } from "../stats/sample";
import type { Ladder } from "./ladder";
import { wholeAccuracyOf, type Plan } from "./plan";

/** A system's accuracy on the documents that it answered, were every question answered. */
export interface Estimated {
  accuracy: number;
  range: Range;
}

/**
 * Errors that the draft wrongly counts go from every threshold alike. Those that it misses are
 * spread over the right values, since nothing says that a score would catch them.
 */
export function atAccuracy(ladder: Ladder, { accuracy }: Estimated): Ladder {
  const drafted = wholeAccuracyOf(ladder);
  if (accuracy === drafted) return ladder;
  const isWorse = accuracy < drafted;
  const kept = isWorse ? accuracy / drafted : (1 - accuracy) / (1 - drafted);
  const added = isWorse ? 0 : 1 - kept;
  return ladder.map(({ threshold, folds }) => ({
    threshold,
    folds: folds.map((tally) => ({ ...tally, accuracy: mixedWith(tally.accuracy, kept, added) })),
  }));
}

/** The choice of documents and the choice of questions are two chances, so they add as squares. */
export function withDoubt(plan: Plan, { accuracy, range }: Estimated): Plan {
  if (plan.accuracy === null) return plan;
  const [low, high] = plan.interval ?? [plan.accuracy, plan.accuracy];
  const interval: Range = [
    Math.max(0, plan.accuracy - Math.hypot(plan.accuracy - low, accuracy - range[0])),
    Math.min(1, plan.accuracy + Math.hypot(high - plan.accuracy, range[1] - accuracy)),
  ];
  return { ...plan, interval };
}
