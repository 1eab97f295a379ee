import type { Work } from "../work";
import type { DistinctRows } from "./order";
import type { RowTokens } from "./tokens";

export interface Problem {
  gold: DistinctRows;
  predicted: DistinctRows;
  tokens: RowTokens;
  weigh(gold: number, predicted: number): number;
  work: Work;
  /** The step count at which to stop improving. */
  deadline: number;
}

/** Upper bounds on the weights of one gold row's pairs, from the tokens that they share. */
export class Bounds {
  private readonly worth: Float64Array;
  private row = -1;

  constructor(private readonly problem: Problem) {
    this.worth = new Float64Array(problem.tokens.count);
  }

  of(row: number, other: number): number {
    const { worth } = this;
    if (row !== this.row) this.turnTo(row);
    const { starts, ends, items } = this.problem.tokens.predicted;
    const end = ends[other]!;
    let bound = 0;
    for (let at = starts[other]!; at < end; at++) bound += worth[items[at]!]!;
    this.problem.work.steps += end - starts[other]!;
    return bound;
  }

  /** A pair's true weight, given its bound. */
  weigh(row: number, other: number, bound: number): number {
    return this.problem.tokens.decisive[row] ? bound : this.problem.weigh(row, other);
  }

  private turnTo(row: number): void {
    const { gold, worth } = this.problem.tokens;
    if (this.row >= 0)
      for (let at = gold.starts[this.row]!; at < gold.ends[this.row]!; at++)
        this.worth[gold.items[at]!] = 0;
    for (let at = gold.starts[row]!; at < gold.ends[row]!; at++)
      this.worth[gold.items[at]!] = worth[at]!;
    this.row = row;
  }
}
