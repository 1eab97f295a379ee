import {
  asShape,
  cellsMatch,
  eachCell,
  isBlank,
  List,
  Pairer,
  Walk,
  Work,
  type Cell,
  type Decisions,
  type Reading,
  type Shaped,
  type Tree,
  type Verdict,
} from "../../scoring";
import { anchorRows } from "./anchors";
import { pairSpellings } from "./spellings";

/**
 * A value in more than this share of a list's rows, such as a currency, does not tell one record
 * from another.
 */
const COMMON_SHARE = 0.1;

/** How much two trees have in common, in cells that are not blank. */
class Overlap extends Walk {
  readonly shared: Cell[] = [];
  readonly left: Cell[] = [];
  right = 0;

  protected cell(verdict: Verdict, left: Cell | undefined, right: Cell | undefined): void {
    const filled = left !== undefined && !isBlank(left.value);
    if (filled) this.left.push(left);
    if (right && !isBlank(right.value)) this.right++;
    if (filled && verdict === "correct") this.shared.push(left);
  }
}

function countReadings(list: List): Map<Reading, number> {
  const counts = new Map<Reading, number>();
  eachCell(list, ({ reading }) => counts.set(reading, (counts.get(reading) ?? 0) + 1));
  return counts;
}

/**
 * Two rows are one record if they differ in one value at most, or share a unique text or half of
 * the uncommon values.
 */
function isOneRecord(
  { shared, left, right }: Overlap,
  countOf: (cell: Cell) => number,
  mostOfUncommon: number,
): boolean {
  if (!shared.length) return false;
  const differing = Math.min(left.length, right) - shared.length;
  if (differing <= (shared.length > 1 ? 1 : 0)) return true;
  if (shared.some((cell) => typeof cell.value === "string" && countOf(cell) === 1)) return true;
  const uncommon = (cells: Cell[]) =>
    cells.filter((cell) => countOf(cell) <= mostOfUncommon).length;
  return uncommon(left) ? 2 * uncommon(shared) >= uncommon(left) : shared.length > differing;
}

/** Both lists, with gaps where their items have partners. */
function unpaired(left: List, right: List, partners: number[]): [List, List] {
  const taken = new Set(partners);
  const rest = (list: List, isFree: (index: number) => boolean) =>
    new List(
      list.shape,
      list.items.map((item, index) => (isFree(index) ? item : undefined)),
    );
  return [rest(left, (row) => partners[row] === -1), rest(right, (other) => !taken.has(other))];
}

/**
 * The scorer's matching and pairing, between any two readings of a document. The left one stands
 * for the gold.
 */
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
    return overlap.shared.length === Math.max(overlap.left.length, overlap.right);
  }

  /**
   * For each left record, the index of the same record on the right, or -1. The scorer pairs
   * leftover rows that share so little as a currency, which earns a point but does not make them
   * one record.
   */
  sameRecords(left: List, right: List): number[] {
    const overlapOf = (row: number, other: number) =>
      this.overlap(left.items[row], right.items[other]);
    const partners = anchorRows(left, right, (row, other) => {
      const overlap = overlapOf(row, other);
      const shared = overlap.shared.length;
      return 2 * shared > Math.max(overlap.left.length, overlap.right) ? shared : 0;
    });
    const paired = this.decisions.pair(...unpaired(left, right, partners));

    let counts: Map<Reading, number> | undefined;
    const countOf = ({ reading }: Cell) => (counts ??= countReadings(left)).get(reading)!;
    const most = Math.max(2, COMMON_SHARE * left.items.length);
    paired.forEach((other, row) => {
      if (other >= 0 && isOneRecord(overlapOf(row, other), countOf, most)) partners[row] = other;
    });
    for (const [row, other] of pairSpellings(...unpaired(left, right, partners)))
      partners[row] = other;
    return partners;
  }

  private overlap(left: Tree | undefined, right: Tree | undefined): Overlap {
    const overlap = new Overlap(this.decisions);
    overlap.visit(left, right);
    return overlap;
  }
}
