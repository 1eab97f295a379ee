import type { Cell } from "./tree";
import type { Work } from "./work";

/**
 * Whether a predicted cell's value is the gold's or an alternate, exactly or under one of the
 * cell's comparisons.
 */
export function cellsMatch(gold: Cell, predicted: Cell, work: Work): boolean {
  const { reading } = predicted;
  if (gold.reading === reading || gold.alternates?.includes(reading)) return true;
  for (let at = 0; at < gold.comparisons.length; at++) {
    const comparison = gold.comparisons[at]!;
    work.steps += 4;
    if (comparison.matches(gold.reading, reading, work)) return true;
    if (gold.alternates?.some((alternate) => comparison.matches(alternate, reading, work)))
      return true;
  }
  return false;
}
