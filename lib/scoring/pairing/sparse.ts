import { Matching } from "./matching";
import { Bounds, type Problem } from "./problem";
import { Seeds } from "./seed";
import { invert, type Lists } from "./tokens";

const FIRST_EDGES = 4;

export interface Solution {
  /** For each gold row, its predicted row or -1. */
  mates: number[];
  weight: number;
}

interface Edge {
  to: number;
  weight: number;
  gain: number;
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
  private readonly bounds: Bounds;
  private readonly offset: number;
  /** No pair of a row that is still unknown weighs more than this plus the other row's peak price. */
  private readonly covered: Float64Array;
  private readonly seenIn: Int32Array;
  private scans = 0;

  constructor(private readonly problem: Problem) {
    this.offset = problem.gold.trees.length;
    this.matching = new Matching(this.offset + problem.predicted.trees.length, problem.work);
    this.bounds = new Bounds(problem);
    this.covered = new Float64Array(this.offset).fill(Infinity);
    this.seenIn = new Int32Array(problem.predicted.trees.length);
  }

  solve(): Solution {
    const { matching, offset } = this;
    this.seed();
    if (!this.improve()) this.problem.work.exact = false;
    const solution: Solution = { mates: [], weight: 0 };
    for (let row = 0; row < offset; row++) {
      solution.mates.push(matching.mate[row]! < 0 ? -1 : matching.mate[row]! - offset);
      solution.weight += matching.weightOfMatch(row);
    }
    return solution;
  }

  /**
   * Rows of the longer side will be left over at price zero, so the shorter side's prices must cover what
   * any rows share by chance. The rest of a pair's weight is split evenly, which covers the most unseen pairs.
   */
  private seed(): void {
    const { mates, weights, chanceWeight = Infinity } = new Seeds(this.problem, this.bounds);
    const goldIsLonger = this.offset >= this.problem.predicted.trees.length;
    mates.forEach((other, row) => {
      const weight = weights[row]!;
      const longerPays = Math.max(0, Math.floor((weight - chanceWeight) / 2));
      if (other >= 0)
        this.matching.seed(row, this.offset + other, weight, goldIsLonger ? longerPays : weight - longerPays);
    });
  }

  /** Returns whether the pairing was proved optimal before the deadline. */
  private improve(): boolean {
    const { gold, predicted, tokens, work, deadline } = this.problem;
    const { price, peak } = this.matching;
    const { offset, covered } = this;
    const wanted = new Int32Array(offset).fill(FIRST_EDGES);
    const cheapestFirst = [...predicted.trees.keys()];

    for (let changed = true; changed;) {
      changed = false;
      const asked = price.slice(offset);
      cheapestFirst.sort((a, b) => (asked[a]! < asked[b]! ? -1 : asked[a]! > asked[b]! ? 1 : 0));
      const all = invert(tokens, cheapestFirst);
      // A row whose price has held needs to look again only at those whose price has fallen.
      const cheapened = invert(
        tokens,
        cheapestFirst.filter((other) => asked[other]! < peak[offset + other]!),
      );
      peak.set(price);
      work.steps += 4 * all.items.length;

      for (let row = 0, settled = false; row < offset; row++) {
        if (work.steps > deadline) return false;
        // What has just held for a row holds for its twin.
        if (
          settled &&
          gold.wholes[row]! >= 0 &&
          gold.wholes[row] === gold.wholes[row - 1] &&
          price[row]! >= covered[row - 1]!
        ) {
          covered[row] = covered[row - 1]!;
          continue;
        }
        const edges = this.findUncovered(row, price[row]! < covered[row]! ? all : cheapened, asked, wanted[row]!);
        settled = !edges;
        if (!edges) continue;
        if (edges.length >= wanted[row]!) wanted[row]! *= 2;
        this.matching.add(row, edges);
        changed = true;
      }
    }
    return work.steps <= deadline;
  }

  /** The pairs of a row that outweigh their prices by the most, about `wanted` of them at most. */
  private findUncovered(row: number, index: Lists, asked: Float64Array, wanted: number): Edge[] | undefined {
    const { tokens, work, deadline } = this.problem;
    const { price, mate } = this.matching;
    const { offset, seenIn, bounds } = this;
    const scan = ++this.scans;
    let edges: Edge[] | undefined;
    let floor = price[row]!;

    for (let at = tokens.gold.starts[row]!; at < tokens.gold.ends[row]! && tokens.reach[at]! > floor; at++) {
      const token = tokens.gold.items[at]!;
      const reach = tokens.reach[at]!;
      const end = index.ends[token]!;
      let entry = index.starts[token]!;
      for (; entry < end; entry++) {
        const other = index.items[entry]!;
        if (reach <= floor + asked[other]!) break;
        const to = offset + other;
        const paid = floor + price[to]!;
        if (reach <= paid || seenIn[other] === scan) continue;
        seenIn[other] = scan;
        if (to === mate[row] || bounds.of(row, other) <= paid) continue;
        if (work.steps > deadline) return edges;
        const weight = this.problem.weigh(row, other);
        if (weight <= paid || (edges ??= []).push({ to, weight, gain: weight - price[to]! }) < 2 * wanted) continue;
        edges = edges.sort((a, b) => b.gain - a.gain).slice(0, wanted);
        floor = edges[wanted - 1]!.gain;
      }
      work.steps += entry - index.starts[token]!;
    }
    this.covered[row] = floor;
    return edges;
  }
}

export function solveSparse(problem: Problem): Solution {
  return new SparseSolver(problem).solve();
}
