import { invert } from "./invert";
import type { Bounds, Problem } from "./problem";

const CANDIDATES = 24;

/**
 * A quick greedy pairing to start from. Its quality decides only how soon the optimum is reached.
 */
export class Seeds {
  /** For each gold row, its predicted row or -1, and that pair's weight. */
  readonly mates: Int32Array;
  readonly weights: Float64Array;
  /**
   * What unrelated rows typically weigh when they are left to pair up, or undefined if none were
   * left.
   */
  readonly chanceWeight: number | undefined;
  private readonly taken: Uint8Array;

  constructor(
    private readonly problem: Problem,
    private readonly bounds: Bounds,
  ) {
    this.mates = new Int32Array(problem.gold.trees.length).fill(-1);
    this.weights = new Float64Array(this.mates.length);
    this.taken = new Uint8Array(problem.predicted.trees.length);
    this.pairEqualRows();
    this.pairLikelyRows(0.8);
    this.pairLikelyRows(0.65);
    const leftovers = this.pairLikelyRows(0).sort((a, b) => a - b);
    this.chanceWeight = leftovers[leftovers.length >> 1];
  }

  private tryPair(row: number, other: number, weight: number, least: number): boolean {
    if (weight <= least) return false;
    this.mates[row] = other;
    this.weights[row] = weight;
    this.taken[other] = 1;
    return true;
  }

  /** Both sides are sorted by the hash of their values, so equal rows meet in one merge. */
  private pairEqualRows(): void {
    const { gold, predicted } = this.problem;
    for (let row = 0, other = 0; row < gold.values.length && other < predicted.values.length;) {
      // Repeated rows pair here only if their places are the same too; else the tokens tell them
      // apart.
      const repeated = gold.wholes[row]! >= 0 && predicted.wholes[other]! >= 0;
      const order =
        gold.values[row]! - predicted.values[other]! ||
        (repeated ? gold.wholes[row]! - predicted.wholes[other]! : 0);
      if (order === 0) this.tryPair(row, other, this.problem.weigh(row, other), 0);
      if (order <= 0) row++;
      if (order >= 0) other++;
    }
  }

  /**
   * Gives each free row the most promising of a few that share its rarest tokens, if the pair has
   * `share` of its most.
   */
  private pairLikelyRows(share: number): number[] {
    const { tokens, predicted } = this.problem;
    const { mates, taken, bounds } = this;
    const free = [...predicted.trees.keys()].filter((other) => !taken[other]);
    const { starts, ends, items } = invert(tokens, free);
    // Lists lie end to end, and only their starts move.
    const isUniversal = (token: number) =>
      ends[token]! - (token && ends[token - 1]!) === free.length;
    const found: number[] = [];
    for (let row = 0; row < mates.length && found.length < free.length; row++) {
      const start = tokens.gold.starts[row]!;
      const end = tokens.gold.ends[row]!;
      if (mates[row]! >= 0 || start === end) continue;
      // Tokens that every free row has come last, and say nothing about which is the partner.
      let telling = end;
      while (telling > start && isUniversal(tokens.gold.items[telling - 1]!)) telling--;
      const given = telling > start && telling < end ? tokens.reach[telling]! : 0;
      const least = share && given + share * (tokens.reach[start]! - given);
      let best = -1;
      let bestBound = least;
      let tries = CANDIDATES;
      for (let at = start; at < end && tries > 0 && tokens.reach[at]! > bestBound; at++) {
        const token = tokens.gold.items[at]!;
        for (let entry = starts[token]!; entry < ends[token]! && tries > 0; entry++) {
          const other = items[entry]!;
          if (taken[other]) {
            // The list's first entry takes its place, so a taken row is never passed again.
            items[entry] = items[starts[token]!++]!;
            continue;
          }
          tries--;
          const bound = bounds.of(row, other);
          if (bound <= bestBound) continue;
          best = other;
          bestBound = bound;
        }
      }
      if (best >= 0 && this.tryPair(row, best, bounds.weigh(row, best, bestBound), least))
        found.push(this.weights[row]!);
    }
    return found;
  }
}
