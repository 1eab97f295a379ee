import type { Reading } from "../../scoring/column";
import { isBlank } from "../../scoring/declared/blank";
import { cellsMatch } from "../../scoring/match";
import { Pairer } from "../../scoring/pairing/pairer";
import { asShape, eachCell, type Cell, type List, type Shaped, type Tree } from "../../scoring/tree";
import type { Verdict } from "../../scoring/types";
import { Walk, type Decisions } from "../../scoring/walk";
import { Work } from "../../scoring/work";

/** How much two trees have in common, in cells that are not blank. */
class Overlap extends Walk {
  readonly shared: Cell[] = [];
  left = 0;
  right = 0;

  protected cell(verdict: Verdict, left: Cell | undefined, right: Cell | undefined): void {
    const filled = left !== undefined && !isBlank(left.value);
    if (filled) this.left++;
    if (right && !isBlank(right.value)) this.right++;
    if (filled && verdict === "correct") this.shared.push(left);
  }
}

function countReadings(list: List): Map<Reading, number> {
  const counts = new Map<Reading, number>();
  eachCell(list, ({ reading }) => counts.set(reading, (counts.get(reading) ?? 0) + 1));
  return counts;
}

/** The scorer's matching and pairing, between any two readings of a document. The left one stands for the gold. */
export class Comparer {
  private readonly decisions: Decisions;

  constructor(mostPlaces: number) {
    const work = new Work();
    const pairer = new Pairer(work, mostPlaces);
    this.decisions = {
      pair: (left, right) => pairer.pair(left, right),
      correct: (left, right) => cellsMatch(left, right, work),
    };
  }

  /** Whether `right` would lose no cell, were `left` the gold. */
  accepts(left: Shaped, tree: Tree | undefined): boolean {
    const right = asShape(tree, left.shape);
    if (right?.shape !== left.shape) return false;
    if (left.kind === "cell") return this.decisions.correct(left, right as Cell);
    const overlap = this.overlap(left, right);
    return overlap.shared.length === Math.max(overlap.left, overlap.right);
  }

  /**
   * For each left record, the index of the same record on the right, or -1. The scorer pairs leftover rows that share
   * so little as a currency, which earns a point but does not make them one record. Here a pair must share half of the
   * smaller record's values, or a text that no other left record has.
   */
  sameRecords(left: List, right: List): number[] {
    let counts: Map<Reading, number> | undefined;
    const identifies = ({ value, reading }: Cell) =>
      typeof value === "string" && (counts ??= countReadings(left)).get(reading) === 1;
    return this.decisions.pair(left, right).map((partner, index) => {
      if (partner < 0) return -1;
      const overlap = this.overlap(left.items[index], right.items[partner]);
      const smaller = Math.max(1, Math.min(overlap.left, overlap.right));
      return 2 * overlap.shared.length >= smaller || overlap.shared.some(identifies) ? partner : -1;
    });
  }

  private overlap(left: Tree | undefined, right: Tree | undefined): Overlap {
    const overlap = new Overlap(this.decisions);
    overlap.visit(left, right);
    return overlap;
  }
}
