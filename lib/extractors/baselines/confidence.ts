import type { Match, Readings } from "./values";

const CLOSE_LIKENESS = 0.9;

/**
 * About the share of such values that were right on the synthetic documents of seeds 2 and 3. Real
 * documents are harder, and there it promises too much.
 */
export function confidenceOf({ way, likeness, doubted }: Match): number {
  const isClose = likeness >= CLOSE_LIKENESS;
  if (way === "column") return isClose ? 0.995 : doubted ? 0.95 : 0.99;
  if (doubted) return 0.5;
  if (way === "tick") return 0.65;
  return isClose ? 0.99 : 0.97;
}

/** A null says only that nothing was found, which means little where nothing else was either. */
export function confidenceInNull(beside: Readings): number {
  const [first] = beside.values();
  if (!first) return 0.3;
  return first.way === "column" ? 0.65 : 0.9;
}
