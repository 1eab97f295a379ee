import { invert } from "./invert";
import { Matching } from "./matching";
import type { DistinctRows } from "./order";
import { Bounds, type Problem } from "./problem";
import { Seeds } from "./seed";
import { Sketches } from "./sketch";
import type { Lists } from "./tokens";

const FIRST_EDGES = 4;
const FIRST_OFFERS = 16;

export interface Solution {
  /** For each gold row, its predicted row or -1. */
  mates: number[];
  weight: number;
}

/** Rows by their place in the canonical order. */
export interface Ties {
  gold: number[];
  predicted: number[];
}

interface Edge {
  to: number;
  weight: number;
  gain: number;
}

/**
 * The heaviest pairing of two long lists, without weighing every pair. Rows that are alike are one
 * row here.
 *
 * Likely pairs are matched greedily. Then each round searches the token index for pairs that
 * outweigh the sum of their rows' prices, and adds those to the matching. A round that finds none
 * proves the pairing optimal over all pairs. Few are looked at: a row's tokens come rarest first,
 * and a token's rows cheapest first, so the search stops where the remaining tokens cannot pay the
 * two prices.
 *
 * Vertices are the gold rows, then the predicted rows.
 */
export class SparseSolver {
  private readonly matching: Matching;
  private readonly bounds: Bounds;
  private readonly sketches: Sketches;
  private readonly offset: number;
  /** The prices of the predicted rows, which hold still during a round. */
  private readonly asked: Float64Array;
  /**
   * No pair of a row that is still unknown weighs more than this plus what the other row asked last
   * round.
   */
  private readonly covered: Float64Array;
  /**
   * How many more edges each predicted row takes this round. Without a limit, all would go to the
   * few cheapest.
   */
  private readonly vacancies: Float64Array;
  private readonly seenIn: Int32Array;
  private scans = 0;
  /** The last round's, while the prices that order it hold. */
  private index: Lists | undefined;

  constructor(private readonly problem: Problem) {
    const { gold, predicted, work } = problem;
    this.offset = gold.counts.length;
    this.matching = new Matching(
      new Int32Array(gold.counts.concat(predicted.counts)),
      this.offset,
      work,
    );
    this.bounds = new Bounds(problem);
    this.sketches = new Sketches(problem.tokens);
    this.asked = this.matching.price.subarray(this.offset);
    this.covered = new Float64Array(this.offset).fill(Infinity);
    this.vacancies = new Float64Array(predicted.counts.length);
    this.seenIn = new Int32Array(predicted.counts.length);
  }

  solve(): Solution {
    const { gold, predicted, work } = this.problem;
    this.seed();
    if (!this.improve()) [work.exact, this.index] = [false, undefined];

    const solution: Solution = { mates: new Array<number>(gold.total).fill(-1), weight: 0 };
    const nextOf = [...predicted.firsts];
    let next = 0;
    const deal = (to: number, pairs: number, weight: number) => {
      for (let pair = 0; pair < pairs; pair++) solution.mates[next++] = nextOf[to - this.offset]!++;
      solution.weight += pairs * weight;
    };
    for (let row = 0; row < this.offset; row++) {
      next = gold.firsts[row]!;
      this.matching.eachEdge(row, deal);
    }
    return solution;
  }

  /**
   * After `solve`, the rows that may pair otherwise in another optimal pairing; or undefined, if
   * they are too many to be worth listing. Every optimal pairing uses only pairs that weigh exactly
   * their prices, so a pair with no other such pair at either end is in all of them.
   */
  ties(): Ties | undefined {
    const { gold, predicted } = this.problem;
    const { matching, offset, index } = this;
    if (!index) return { gold: [], predicted: [] };
    const counts = gold.counts.concat(predicted.counts);
    const tied = new Uint8Array(counts.length);
    const markPaired = (to: number, pairs: number) => pairs && this.markSeen(to);
    this.vacancies.fill(Infinity);
    for (let row = 0, found = 0; row < offset; row++) {
      // Weights and prices are whole numbers.
      const edges = this.findUncovered(
        row,
        index,
        Infinity,
        matching.price[row]! - 0.5,
        markPaired,
      );
      if (!edges) continue;
      if ((found += edges.length) > 4 * counts.length) return undefined;
      tied[row] = 1;
      for (const { to } of edges) tied[to] = 1;
    }

    if (this.problem.work.steps > this.problem.deadline) return undefined;

    // A pair is tied if either end is. Only a vertex of several rows has several pairs, so one pass
    // is enough.
    for (let vertex = 0; vertex < counts.length; vertex++)
      if (counts[vertex]! > 1) tied[vertex] = 1;
    const markPartner = (to: number, pairs: number) => pairs && (tied[to] = 1);
    for (let vertex = 0; vertex < counts.length; vertex++)
      if (tied[vertex]) matching.eachEdge(vertex, markPartner);
    const rowsOf = ({ firsts, counts }: DistinctRows, start: number) => {
      const rows: number[] = [];
      for (let at = 0; at < firsts.length; at++)
        if (tied[start + at])
          for (let row = 0; row < counts[at]!; row++) rows.push(firsts[at]! + row);
      return rows;
    };
    return { gold: rowsOf(gold, 0), predicted: rowsOf(predicted, offset) };
  }

  /**
   * Rows of the longer side will be left over at price zero, so the shorter side's prices must
   * cover what any rows share by chance. The rest of a pair's weight is split evenly, which covers
   * the most unseen pairs.
   */
  private seed(): void {
    const { mates, weights, chanceWeight = Infinity } = new Seeds(this.problem, this.bounds);
    const goldIsLonger = this.problem.gold.total >= this.problem.predicted.total;
    for (let row = 0; row < mates.length; row++) {
      if (mates[row]! < 0) continue;
      const weight = weights[row]!;
      const longerPays = Math.max(0, Math.floor((weight - chanceWeight) / 2));
      this.matching.seed(
        row,
        this.offset + mates[row]!,
        weight,
        goldIsLonger ? longerPays : weight - longerPays,
      );
    }
    this.matching.settle();
  }

  /** Returns whether the pairing was proved optimal before the deadline. */
  private improve(): boolean {
    const { gold, predicted, tokens, work, deadline } = this.problem;
    const { matching, offset, covered, asked, vacancies } = this;
    const wanted = gold.counts.map((count) => count - 1 + FIRST_EDGES);
    const cheapestFirst = [...predicted.counts.keys()];
    const askedBefore = new Float64Array(asked.length);

    for (
      let changed = true, offers = FIRST_OFFERS;
      changed && work.steps <= deadline;
      offers *= 2
    ) {
      changed = false;
      cheapestFirst.sort((a, b) => (asked[a]! < asked[b]! ? -1 : asked[a]! > asked[b]! ? 1 : 0));
      const all = (this.index = invert(tokens, cheapestFirst));
      // A row whose price has held needs to look again only at those whose price has fallen.
      const fallen = cheapestFirst.filter((other) => asked[other]! < askedBefore[other]!);
      const cheapened = fallen.length ? invert(tokens, fallen) : undefined;
      askedBefore.set(asked);
      for (let other = 0; other < vacancies.length; other++)
        vacancies[other] = offers * predicted.counts[other]!;
      work.steps += 4 * all.items.length;

      for (let row = 0; row < offset && work.steps <= deadline; row++) {
        const index = matching.price[row]! < covered[row]! ? all : cheapened;
        const edges =
          index &&
          this.findUncovered(row, index, wanted[row]!, matching.price[row]!, this.markSeen);
        if (!edges) continue;
        if (edges.length >= wanted[row]!) wanted[row]! *= 2;
        for (const { to } of edges) vacancies[to - offset]!--;
        matching.add(row, edges);
        changed = true;
      }
      matching.settle();
    }
    return work.steps <= deadline;
  }

  private readonly markSeen = (to: number) => void (this.seenIn[to - this.offset] = this.scans);

  /**
   * The pairs of a row that outweigh `floor` and the other's price by the most, about `wanted` of
   * them at most. `pass` sees the row's known edges first, and marks those to pass over.
   */
  private findUncovered(
    row: number,
    index: Lists,
    wanted: number,
    floor: number,
    pass: (to: number, pairs: number) => void,
  ): Edge[] | undefined {
    const { tokens, work, deadline } = this.problem;
    const { offset, seenIn, bounds, sketches, asked, vacancies } = this;
    const { items } = index;
    const scan = ++this.scans;
    let edges: Edge[] | undefined;
    let passedOver = 0;
    this.matching.eachEdge(row, pass);
    sketches.turnTo(row);

    for (
      let at = tokens.gold.starts[row]!;
      at < tokens.gold.ends[row]! && tokens.reach[at]! > floor;
      at++
    ) {
      const token = tokens.gold.items[at]!;
      const reach = tokens.reach[at]!;
      const end = index.ends[token]!;
      let entry = index.starts[token]!;
      for (; entry < end; entry++) {
        const other = items[entry]!;
        const paid = floor + asked[other]!;
        if (reach <= paid) break;
        if (sketches.most(other) <= paid || seenIn[other] === scan) continue;
        seenIn[other] = scan;
        const bound = bounds.of(row, other);
        if (bound <= paid) continue;
        if (vacancies[other]! <= 0) {
          passedOver = Math.max(passedOver, bound - asked[other]!);
          continue;
        }
        if (work.steps > deadline) return edges;
        const weight = bounds.weigh(row, other, bound);
        if (weight <= paid) continue;
        if (
          (edges ??= []).push({ to: offset + other, weight, gain: weight - asked[other]! }) <
          2 * wanted
        )
          continue;
        edges = edges.sort((a, b) => b.gain - a.gain).slice(0, wanted);
        floor = edges[wanted - 1]!.gain;
      }
      work.steps += entry - index.starts[token]!;
    }
    this.covered[row] = Math.max(floor, passedOver);
    return edges;
  }
}
