import type { Range } from "./sample";

export const SIGNIFICANCE = 0.05;

/** Means that differ only by the order of a sum are equal. */
export const comparable = (score: number) => Math.round(score * 1e12);

/** An entry against one rival. */
export interface RankTest {
  /** The rival's score less the entry's. */
  gap: number;
  p: number;
}

/**
 * The ranks that the documents cannot rule out for one entry, at 95%. It is tested against each
 * rival, with Holm's correction for their number; only rivals that are then clearly better or worse
 * narrow the range.
 */
export function rankRange(rivals: RankTest[]): Range {
  const tests = rivals.toSorted((a, b) => a.p - b.p);
  const firstUnclear = tests.findIndex(({ p }, at) => p * (tests.length - at) > SIGNIFICANCE);
  const clear = firstUnclear < 0 ? tests : tests.slice(0, firstUnclear);
  return [
    1 + clear.filter(({ gap }) => comparable(gap) > 0).length,
    rivals.length + 1 - clear.filter(({ gap }) => comparable(gap) < 0).length,
  ];
}
