import { seededRandom } from "../random";

const EXACT_UP_TO = 16;
const PERMUTATIONS = 20_000;
const TIE = 1e-12;
/** Past this z, by Hoeffding's bound, any draw at all is as extreme under once in a billion tests. */
const BEYOND_DRAWS = 8;

/** Seeded signs, 32 to a word, drawn once and applied to every pair of systems. */
export class SignFlips {
  private readonly random = seededRandom("sign flips");
  private drawn = new Uint32Array(0);

  /** At least `count` words, which always start alike. */
  words(count: number): Uint32Array {
    if (count <= this.drawn.length) return this.drawn;
    const words = new Uint32Array(count);
    words.set(this.drawn);
    for (let at = this.drawn.length; at < count; at++) words[at] = this.random() * 2 ** 32;
    this.drawn = words;
    return words;
  }
}

/**
 * For each eight values in turn, their sum under all 256 choices of sign, where a set bit is a
 * plus. A trial then takes one step for eight documents.
 */
function signedSums(values: number[], words: number): Float64Array {
  const sums = new Float64Array(1024 * words);
  for (let first = 0; first < values.length; first += 8) {
    const start = 32 * first;
    for (let bit = 0; bit < 8; bit++) {
      const value = values[first + bit] ?? 0;
      for (let at = start; at < start + (1 << bit); at++) {
        sums[at + (1 << bit)] = sums[at]! + value;
        sums[at]! -= value;
      }
    }
  }
  return sums;
}

/**
 * The two-sided p of a sign-flip test: if the systems were alike, each document's difference could
 * as well have had the other sign. Exact for up to 16 documents that differ, else from seeded
 * draws.
 */
export function pairedTest(differences: number[], flips = new SignFlips()): number {
  const changed = differences.filter((difference) => Math.abs(difference) > TIE);
  const observed = Math.abs(changed.reduce((total, difference) => total + difference, 0)) - TIE;
  const exact = changed.length <= EXACT_UP_TO;
  const spread = Math.sqrt(changed.reduce((total, difference) => total + difference ** 2, 0));
  if (!exact && observed > BEYOND_DRAWS * spread) return 1 / (PERMUTATIONS + 1);
  const trials = exact ? 2 ** changed.length : PERMUTATIONS;
  const width = Math.ceil(changed.length / 32);
  const sums = signedSums(changed, width);
  const words = exact ? new Uint32Array(trials).map((_, at) => at) : flips.words(trials * width);
  let extreme = 0;
  for (let trial = 0, next = 0; trial < trials; trial++) {
    let total = 0;
    for (let start = 0; start < sums.length; start += 1024) {
      const signs = words[next++]!;
      total +=
        sums[start + (signs & 255)]! +
        sums[start + 256 + ((signs >>> 8) & 255)]! +
        sums[start + 512 + ((signs >>> 16) & 255)]! +
        sums[start + 768 + (signs >>> 24)]!;
    }
    if (Math.abs(total) >= observed) extreme++;
  }
  return exact ? extreme / trials : (extreme + 1) / (trials + 1);
}

/**
 * The chance that a standard normal value lies further than z from zero, by Simpson's rule on its
 * tail.
 */
export function normalTails(z: number): number {
  const steps = 64;
  const width = Math.min(8, 24 / (z + 1));
  let sum = 0;
  for (let step = 0; step <= steps; step++) {
    const x = z + (step * width) / steps;
    sum += (step === 0 || step === steps ? 1 : step % 2 ? 4 : 2) * Math.exp((-x * x) / 2);
  }
  return Math.min(1, (sum * width * Math.sqrt(2 / Math.PI)) / (3 * steps));
}

/**
 * The same test by its normal approximation, quick enough for every pair on a board. It is never
 * below the exact test's least p.
 */
export function approximatePairedTest(a: number[], b: number[], weights: number[]): number {
  let total = 0;
  let squares = 0;
  let changed = 0;
  for (let at = 0; at < a.length; at++) {
    const difference = (a[at]! - b[at]!) * weights[at]!;
    total += difference;
    squares += difference * difference;
    if (Math.abs(difference) > TIE) changed++;
  }
  return changed
    ? Math.max(normalTails(Math.abs(total) / Math.sqrt(squares)), 2 ** (1 - changed))
    : 1;
}
