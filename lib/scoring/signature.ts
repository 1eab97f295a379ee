import type { RulebookName } from "./types";

/**
 * Raise this with any change that can move a score or the order of cells. Stored submissions are
 * then scored again.
 */
export const SCORER_VERSION = "1";

export interface SignatureParts {
  rulebook: RulebookName;
  /** The hash of the benchmark's schemas, gold and rules. */
  benchmark: string;
  judge?: string | null;
}

/** Only results with one signature are ranked together. */
export function signatureOf({ rulebook, benchmark, judge }: SignatureParts): string {
  return `rules:${rulebook}|scorer:${SCORER_VERSION}|benchmark:${benchmark.slice(0, 12)}|judge:${judge ?? "none"}`;
}
