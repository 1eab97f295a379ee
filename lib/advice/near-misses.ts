// A target is a cliff: just under it, people check everything that a system returns.
import { knownCost, meetsTarget, type Option } from "./options";

/** How far under the target still counts as near it. */
export const NEAR = 0.02;
const STEPS = [0.005, 0.01, NEAR];
const WORTH_TELLING = 0.9;

/** What an option becomes at a lower target. */
export interface Lowered {
  target: number;
  option: Option;
}

export type Reprice = (option: Option, target: number) => Option;

/** The highest target, to a tenth of a point, that an accuracy meets. */
export const lowered = (target: number) => Math.floor(1000 * target + 1e-6) / 1000;

/** For each option that only just misses the target, the highest one that it meets unchecked. */
export function nearMissesOf(
  options: Option[],
  target: number,
  reprice: Reprice,
): Map<Option, Lowered> {
  const misses = new Map<Option, Lowered>();
  for (const missed of options) {
    const reached = lowered(missed.accuracy);
    if (meetsTarget(missed) || reached < 0.5 || target - missed.accuracy > NEAR + 1e-9) continue;
    const option = reprice(missed, reached);
    if (meetsTarget(option)) misses.set(missed, { target: reached, option });
  }
  return misses;
}

/** The least lowering of the target that saves a tenth or more, and what is then recommended. */
export function lowerTargetOf(
  best: Option | undefined,
  target: number,
  bestAt: (target: number) => Option | undefined,
): Lowered | undefined {
  for (const step of STEPS) {
    const lower = lowered(target - step);
    const option = lower >= 0.5 ? bestAt(lower) : undefined;
    if (!option || !meetsTarget(option)) continue;
    if (!best || knownCost(option) < WORTH_TELLING * knownCost(best))
      return { target: lower, option };
  }
  return undefined;
}
