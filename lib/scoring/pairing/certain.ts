import type { Reading } from "../column";
import { eachCell, type Cell, type Group, type Tree } from "../tree";

/**
 * How often each value stands in the two lists. Only predicted values are numbered, since no other
 * can be shared.
 */
class Census {
  readonly inGold: number[] = [];
  readonly inPrediction: number[] = [];
  /** The last predicted row that has the value. */
  readonly rows: number[] = [];

  constructor(gold: (Tree | undefined)[], predicted: (Tree | undefined)[]) {
    let row = 0;
    const countPredicted = ({ reading }: Cell) => {
      if (reading.numberedBy === this) return void this.inPrediction[reading.number]!++;
      reading.numberedBy = this;
      reading.number = this.rows.push(row) - 1;
      this.inGold.push(0);
      this.inPrediction.push(1);
    };
    const count = (reading: Reading) =>
      reading.numberedBy === this && this.inGold[reading.number]!++;
    const countGold = ({ reading, alternates }: Cell) => {
      count(reading);
      alternates?.forEach(count);
    };
    for (; row < predicted.length; row++) eachCell(predicted[row], countPredicted);
    for (const tree of gold) eachCell(tree, countGold);
  }

  /** Whether one gold cell and one predicted cell have the value, and no other. */
  isSole(reading: Reading): boolean {
    return (
      reading.numberedBy === this &&
      this.inGold[reading.number] === 1 &&
      this.inPrediction[reading.number] === 1
    );
  }

  /** The predicted row that shares the first of a gold row's sole values, or -1. */
  candidate({ children }: Group): number {
    for (let slot = 0; slot < children.length; slot++) {
      const child = children[slot];
      if (child?.kind === "cell" && this.isSole(child.reading))
        return this.rows[child.reading.number]!;
    }
    return -1;
  }

  /**
   * The fewest correct cells that are gained by pairing these two, and their former partners with
   * each other.
   */
  leastGain(gold: Tree | undefined, predicted: Tree | undefined): number {
    if (gold?.kind === "group" && predicted?.kind === "group" && gold.shape === predicted.shape) {
      let gain = 0;
      for (let slot = 0; slot < gold.children.length; slot++)
        gain += this.leastGain(gold.children[slot], predicted.children[slot]);
      return gain;
    }
    if (gold?.kind !== "cell" || predicted?.kind !== "cell" || gold.shape !== predicted.shape)
      return -(gold?.size ?? 0) - (predicted?.size ?? 0);
    const equal = gold.reading === predicted.reading;
    // Likeness is not transitive: both may match former partners that do not match each other.
    const { shape } = gold;
    const hasLikes =
      shape.comparisons.length &&
      !(shape.isAlone(gold.reading) && shape.isAlone(predicted.reading));
    if (gold.alternates || hasLikes) return equal ? -1 : -2;
    if (equal) return this.isSole(gold.reading) ? 1 : 0;
    return (
      (gold.reading.numberedBy === this ? -1 : 0) - (this.inGold[predicted.reading.number] ? 1 : 0)
    );
  }
}

/**
 * For each gold row, the predicted row that it has in every optimal pairing, or -1 where a glance
 * cannot prove that.
 *
 * Suppose that gold row A and predicted row P were paired with others. Pair them, and those others
 * with each other. A value that only A and P have gains a cell. Any other value that they share
 * loses nothing: if both former pairs had it, both new ones do. Where they differ, each loses a
 * cell at most, and only if the other list has its value. If that leaves a gain, the pairing was
 * not optimal.
 */
export function certainPartners(
  gold: (Tree | undefined)[],
  predicted: (Tree | undefined)[],
): number[] {
  const census = new Census(gold, predicted);
  return gold.map((row) => {
    const other = row?.kind === "group" ? census.candidate(row) : -1;
    return other >= 0 && census.leastGain(row, predicted[other]) > 0 ? other : -1;
  });
}
