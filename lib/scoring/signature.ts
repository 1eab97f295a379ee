import type { RulebookName } from "./types";

/**
 * Raise this with any change that can move a score or the order of cells. Stored submissions are
 * then scored again.
 */
export const SCORER_VERSION = "3";

export interface SignatureParts {
  rulebook: RulebookName;
  /** The hash of the benchmark's schemas, gold and rules. */
  benchmark: string;
  judge?: string | null;
  timeLimitSeconds?: number | null;
}

/** Only results with one signature are ranked together. */
export function signatureOf({
  rulebook,
  benchmark,
  judge,
  timeLimitSeconds,
}: SignatureParts): string {
  const parts = [
    `rules:${rulebook}`,
    `scorer:${SCORER_VERSION}`,
    `benchmark:${benchmark.slice(0, 12)}`,
    `judge:${judge ?? "none"}`,
  ];
  if (timeLimitSeconds) parts.push(`limit:${timeLimitSeconds}s`);
  return parts.join("|");
}

/**
 * Names the order in which a document's cells are visited. A trace is replayed by position, so it
 * holds only under the layout that made it: raise this with any change to that order or to what
 * counts as a cell, and keep a way to lay out the earlier ones. Under layout 1, `declared` paired a
 * tuple like any list, and took a value whole where its schema referred to itself.
 */
export const CELL_LAYOUT = 2;
