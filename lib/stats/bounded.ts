// What a mean of scores between 0 and 1 tells by itself. Such scores vary most when each is 0 or 1,
// so treating them as successes and failures never claims too much.
import { normalTails } from "./paired-test";
import type { Range } from "./sample";

export const Z = 1.959964;

/** Wilson's 95% interval. */
export function boundedInterval(mean: number, documents: number): Range | null {
  if (documents < 2) return null;
  const shrink = 1 + (Z * Z) / documents;
  const centre = (mean + (Z * Z) / (2 * documents)) / shrink;
  const half =
    (Z * Math.sqrt((mean * (1 - mean)) / documents + (Z / (2 * documents)) ** 2)) / shrink;
  return [Math.max(0, centre - half), Math.min(1, centre + half)];
}

/**
 * Newcombe's interval and the two-proportion test, which take no credit for the pairing of
 * documents.
 */
export function boundedDifference(
  a: number,
  b: number,
  documents: number,
): { interval: Range | null; p: number } {
  const first = boundedInterval(a, documents);
  const second = boundedInterval(b, documents);
  if (!first || !second) return { interval: null, p: 1 };
  const low = a - b - Math.hypot(a - first[0], second[1] - b);
  const high = a - b + Math.hypot(first[1] - a, b - second[0]);
  const pooled = (a + b) / 2;
  const p =
    a === b ? 1 : normalTails(Math.abs(a - b) / Math.sqrt((2 * pooled * (1 - pooled)) / documents));
  return { interval: [low, high], p };
}
