/**
 * Per-document values lie stratum after stratum. A plain slice is one stratum; a document mix has
 * one for each domain. Weights add up to 1.
 */
export interface Stratum {
  size: number;
  weight: number;
}

export type Range = [low: number, high: number];

/** Below this many documents, intervals are too narrow to trust and tests too weak to tell. */
export const MIN_DOCUMENTS_TO_TELL = 10;

export const wholeSample = (size: number): Stratum[] => [{ size, weight: 1 }];

/** Each document's share of the weighted mean. */
export function documentWeights(strata: Stratum[]): number[] {
  return strata.flatMap(({ size, weight }) => new Array<number>(size).fill(weight / size));
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export const average = (values: number[]) => sum(values) / values.length;

export const differences = (a: number[], b: number[]) => a.map((value, at) => value - b[at]!);
