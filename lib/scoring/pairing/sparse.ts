import type { Work } from "../work";
import { Matching } from "./matching";
import type { Row } from "./order";
import { invert, type Lists, type RowTokens } from "./tokens";

const SEED_CANDIDATES = 24;
const FIRST_EDGES = 4;

export interface Problem {
  gold: Row[];
  predicted: Row[];
  tokens: RowTokens;
  weigh(gold: number, predicted: number): number;
  work: Work;
  /** The step count at which to stop improving. */
  deadline: number;
}

/**
 * The heaviest pairing of two long lists, without weighing every pair.
 *
 * Likely pairs are matched greedily. Then each round searches the token index for pairs that outweigh the
 * sum of their rows' prices, and adds those to the matching. A round that finds none proves the pairing
 * optimal over all pairs. Few are looked at: a row's tokens come rarest first, and a token's rows cheapest
 * first, so the search stops where the remaining tokens cannot pay the two prices.
 *
 * Vertices are the gold rows, then the predicted rows.
 */
class SparseSolver {
  private readonly matching: Matching;
  private readonly offset: number;
  /** By token, its worth to the gold row in hand. */
  private readonly worth: Float64Array;
  private readonly seenIn: Int32Array;
  private scans = 0;

  constructor(private readonly problem: Problem) {
    this.offset = problem.gold.length;
    this.matching = new Matching(this.offset + problem.predicted.length, problem.work);
    this.worth = new Float64Array(problem.tokens.count);
    this.seenIn = new Int32Array(problem.predicted.length);
  }

  solve(): number[] {
    this.seedEqualRows();
    this.seedLikelyRows(0.5);
    this.seedLikelyRows(0);
    if (!this.improve()) this.problem.work.exact = false;
    return Array.from(this.matching.mate.subarray(0, this.offset), (mate) => (mate < 0 ? -1 : mate - this.offset));
  }

  private seed(row: number, other: number, least: number): void {
    const weight = this.problem.weigh(row, other);
    if (weight > least) this.matching.seed(row, this.offset + other, weight);
  }

  /** Both sides are sorted by the hash of their values, so equal rows meet in one merge. */
  private seedEqualRows(): void {
    const { gold, predicted } = this.problem;
    for (let row = 0, other = 0; row < gold.length && other < predicted.length;) {
      const order = gold[row]!.values - predicted[other]!.values;
      // Repeated rows differ only in their places, which the token search tells apart.
      const repeated = gold[row]!.whole >= 0 && gold[row]!.whole !== predicted[other]!.whole;
      if (order === 0 && !repeated) this.seed(row, other, 0);
      if (order <= 0) row++;
      if (order >= 0) other++;
    }
  }

  /** Gives each free row the most promising of a few free rows that share its rarest tokens, if that has `share` of its most. */
  private seedLikelyRows(share: number): void {
    const { tokens, predicted } = this.problem;
    const { mate } = this.matching;
    const isFree = (other: number) => mate[this.offset + other]! < 0;
    const index = invert(tokens, [...predicted.keys()].filter(isFree));
    const firstFree = index.starts.slice();
    for (let row = 0; row < this.offset; row++) {
      const [start, end] = [tokens.gold.starts[row]!, tokens.gold.starts[row + 1]!];
      if (mate[row]! >= 0 || start === end) continue;
      const least = share * tokens.reach[start]!;
      let best = -1;
      let bestBound = least;
      let tries = SEED_CANDIDATES;
      this.mark(row, true);
      for (let at = start; at < end && tries > 0 && tokens.reach[at]! > bestBound; at++) {
        const token = tokens.gold.items[at]!;
        for (let entry = firstFree[token]!; entry < index.starts[token + 1]! && tries > 0; entry++) {
          const other = index.items[entry]!;
          if (!isFree(other)) {
            // Taken rows move to the front, where they are never passed again.
            index.items[entry] = index.items[firstFree[token]!++]!;
            continue;
          }
          tries--;
          const bound = this.bound(other);
          if (bound > bestBound) [best, bestBound] = [other, bound];
        }
      }
      this.mark(row, false);
      if (best >= 0) this.seed(row, best, least);
    }
  }

  /** Returns whether the pairing was proved optimal before the deadline. */
  private improve(): boolean {
    const { gold, predicted, tokens, work, deadline } = this.problem;
    const { price, peak } = this.matching;
    const { offset } = this;
    // No pair of a row that is still unknown weighs more than `covered` plus the other row's peak price.
    const covered = new Float64Array(offset).fill(Infinity);
    const wanted = new Int32Array(offset).fill(FIRST_EDGES);
    const cheapestFirst = [...predicted.keys()];

    for (let changed = true; changed;) {
      changed = false;
      const asked = price.slice(offset);
      cheapestFirst.sort((a, b) => asked[a]! - asked[b]!);
      const all = invert(tokens, cheapestFirst);
      const cheapened = invert(
        tokens,
        cheapestFirst.filter((other) => asked[other]! < peak[offset + other]!),
      );
      peak.set(price);
      work.steps += all.items.length + tokens.count;

      for (let row = 0, settled = false; row < offset; row++) {
        if (work.steps > deadline) return false;
        // What held for a row holds for its twin.
        const twin =
          row > 0 &&
          gold[row]!.whole >= 0 &&
          gold[row]!.whole === gold[row - 1]!.whole &&
          gold[row]!.values === gold[row - 1]!.values;
        if (twin && settled && price[row]! >= covered[row - 1]!) {
          covered[row] = covered[row - 1]!;
          continue;
        }
        const { edges, floor } = this.findUncovered(
          row,
          price[row]! < covered[row]! ? all : cheapened,
          asked,
          wanted[row]!,
        );
        covered[row] = floor;
        settled = !edges.length;
        if (!edges.length) continue;
        if (edges.length >= wanted[row]!) wanted[row]! *= 2;
        this.matching.add(row, edges);
        changed = true;
      }
    }
    return work.steps <= deadline;
  }

  /** Up to `wanted` pairs of a row that outweigh their prices, the best first found. All others gain at most `floor`. */
  private findUncovered(row: number, index: Lists, asked: Float64Array, wanted: number) {
    const { tokens, work, deadline } = this.problem;
    const { price } = this.matching;
    const scan = ++this.scans;
    let edges: { to: number; weight: number; gain: number }[] = [];
    let floor = price[row]!;
    let marked = false;

    for (let at = tokens.gold.starts[row]!; at < tokens.gold.starts[row + 1]! && tokens.reach[at]! > floor; at++) {
      const token = tokens.gold.items[at]!;
      const reach = tokens.reach[at]!;
      for (let entry = index.starts[token]!; entry < index.starts[token + 1]! && work.steps <= deadline; entry++) {
        const other = index.items[entry]!;
        if (reach <= floor + asked[other]!) break;
        work.steps++;
        const to = this.offset + other;
        if (this.seenIn[other] === scan || reach <= floor + price[to]!) continue;
        this.seenIn[other] = scan;
        if (!marked) this.mark(row, (marked = true));
        if (to === this.matching.mate[row] || this.bound(other) <= floor + price[to]!) continue;
        const weight = this.problem.weigh(row, other);
        if (weight <= floor + price[to]!) continue;
        edges.push({ to, weight, gain: weight - price[to]! });
        if (edges.length < 2 * wanted) continue;
        edges = edges.sort((a, b) => b.gain - a.gain).slice(0, wanted);
        floor = edges[wanted - 1]!.gain;
      }
    }
    if (marked) this.mark(row, false);
    return { edges, floor };
  }

  private mark(row: number, on: boolean): void {
    const { gold, worth } = this.problem.tokens;
    for (let at = gold.starts[row]!; at < gold.starts[row + 1]!; at++)
      this.worth[gold.items[at]!] = on ? worth[at]! : 0;
  }

  /** The most that the marked gold row and a predicted row can weigh. */
  private bound(other: number): number {
    const { starts, items } = this.problem.tokens.predicted;
    const end = starts[other + 1]!;
    let bound = 0;
    for (let at = starts[other]!; at < end; at++) bound += this.worth[items[at]!]!;
    this.problem.work.steps += end - starts[other]!;
    return bound;
  }
}

/** For each gold row, its predicted row or -1. */
export function solveSparse(problem: Problem): number[] {
  return new SparseSolver(problem).solve();
}
