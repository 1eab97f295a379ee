import { seededRandom } from "../random";

const EXACT_UP_TO = 16;
const PERMUTATIONS = 20_000;
const TIE = 1e-12;

/**
 * The two-sided p of a sign-flip test: if the systems were alike, each document's difference could
 * as well have had the other sign. Exact for up to 16 documents that differ, else from seeded
 * draws.
 */
export function pairedTest(differences: number[]): number {
  const changed = differences.filter((difference) => Math.abs(difference) > TIE);
  const observed = Math.abs(changed.reduce((total, difference) => total + difference, 0)) - TIE;
  const exact = changed.length <= EXACT_UP_TO;
  const trials = exact ? 2 ** changed.length : PERMUTATIONS;
  const random = seededRandom("sign flips");
  let extreme = 0;
  for (let trial = 0; trial < trials; trial++) {
    let total = 0;
    for (let at = 0, signs = 0; at < changed.length; at++) {
      if (at % 32 === 0) signs = exact ? trial : random() * 2 ** 32;
      total += (signs >>> (at % 32)) & 1 ? changed[at]! : -changed[at]!;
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
