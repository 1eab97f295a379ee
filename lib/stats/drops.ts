import { pairedTest, SignFlips } from "./paired-test";
import { sum } from "./sample";

/** The sum of paired differences, in standard deviations of what random signs would give. */
export function standardScore(drops: number[]): number {
  return sum(drops) / Math.sqrt(sum(drops.map((drop) => drop * drop))) || 0;
}

/**
 * Which of many series of paired differences, none of them zero, lean towards a drop by more than
 * chance. With probability `level` at most, any is named although nothing changed.
 *
 * Each has a one-sided sign-flip test. Bonferroni would multiply its p by the number of series, and
 * then eight documents could never tell against one field of 300. But a series of k differences can
 * only give multiples of 2^-k, so each adds just the chance that it has of a p as small.
 */
export function findDrops(series: number[][], level: number): boolean[] {
  const lengths = new Map<number, number>();
  for (const { length } of series) lengths.set(length, (lengths.get(length) ?? 0) + 1);
  const flips = new SignFlips();

  function chanceOfAny(p: number): number {
    const each = [...lengths].map(([length, count]) => {
      const outcomes = 2 ** length;
      return count * (length > 50 ? p : Math.floor(p * outcomes) / outcomes);
    });
    return sum(each);
  }

  return series.map((drops) => {
    const z = standardScore(drops);
    const least = 2 ** -drops.length;
    if (z <= 1 || least > level) return false;
    // Hoeffding's bound is quick, and reaches below the least p that the seeded draws can give.
    if (chanceOfAny(Math.exp((-z * z) / 2)) <= level) return true;
    return chanceOfAny(Math.max(least, pairedTest(drops, flips) / 2)) <= level;
  });
}
