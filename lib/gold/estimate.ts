import type { Range } from "../stats/sample";

/** Leaders that are shown to be this close are level. */
export const MARGIN = 0.01;

export interface Estimate {
  /** While it is "open", no page may name a winner. */
  verdict: "open" | "clear" | "level";
  /** Best first: the winner, those that are level, or those that could still come first. */
  leaders: string[];
  margin: number;
  /** By run, its value F1 were every question answered. */
  scores: Map<string, number>;
  ranges: Map<string, Range>;
  /** How many questions nobody has answered. */
  open: number;
}
