// A share of values that come in documents. Values of one document go wrong together, so the
// interval is over documents: Wilson's, at the effective sample size of Korn and Graubard.
import { boundedInterval, Z } from "./bounded";
import type { Range } from "./sample";

/** With fewer, their spread says too little about other documents. */
const MIN_DOCUMENTS = 5;

const NO_SUMS = {
  documents: 0,
  part: 0,
  whole: 0,
  partSquares: 0,
  products: 0,
  wholeSquares: 0,
  /** Of each single value's weight. */
  weightSquares: 0,
};

/** Weighted sums over documents. Those of two sets of documents add up to those of both. */
export type ShareSums = typeof NO_SUMS;

export const noSums = (): ShareSums => ({ ...NO_SUMS });

export function addDocument(sums: ShareSums, part: number, whole: number, weight: number): void {
  if (!whole) return;
  sums.documents++;
  sums.part += weight * part;
  sums.whole += weight * whole;
  sums.partSquares += (weight * part) ** 2;
  sums.products += weight * weight * part * whole;
  sums.wholeSquares += (weight * whole) ** 2;
  sums.weightSquares += weight * weight * whole;
}

export function totalOf(all: ShareSums[]): ShareSums {
  const total = noSums();
  for (const sums of all) {
    total.documents += sums.documents;
    total.part += sums.part;
    total.whole += sums.whole;
    total.partSquares += sums.partSquares;
    total.products += sums.products;
    total.wholeSquares += sums.wholeSquares;
    total.weightSquares += sums.weightSquares;
  }
  return total;
}

/** The sums if each document's part were `kept` times itself plus `added` times its whole. */
export function mixedWith(sums: ShareSums, kept: number, added: number): ShareSums {
  const { part, whole, partSquares, products, wholeSquares } = sums;
  return {
    ...sums,
    part: kept * part + added * whole,
    partSquares: kept ** 2 * partSquares + 2 * kept * added * products + added ** 2 * wholeSquares,
    products: kept * products + added * wholeSquares,
  };
}

export const shareOf = ({ part, whole }: ShareSums) => (whole ? part / whole : null);

/** Student's 97.5% point, by the first terms of its expansion about the normal's. */
const studentPoint = (freedom: number) =>
  Z + (Z ** 3 + Z) / (4 * freedom) + (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / (96 * freedom ** 2);

/** The 95% interval of the share on other documents of the same kind. */
export function shareInterval(sums: ShareSums): Range | null {
  const { documents, whole, partSquares, products, wholeSquares, weightSquares } = sums;
  if (documents < MIN_DOCUMENTS) return null;
  const share = Math.min(1, shareOf(sums)!);
  const residuals = partSquares - 2 * share * products + share * share * wholeSquares;
  const variance = (residuals / whole ** 2) * (documents / (documents - 1));
  // Values never tell more than they would if each were on a document of its own.
  const independent = whole ** 2 / weightSquares;
  const spread = share * (1 - share);
  const size = variance > 0 && spread > 0 ? Math.min(independent, spread / variance) : independent;
  return boundedInterval(share, Math.max(2, size * (Z / studentPoint(documents - 1)) ** 2));
}
