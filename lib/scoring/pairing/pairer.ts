import { ground, isPageHit, isWordHit } from "../grounding";
import { hashNumber } from "../hash";
import { cellsMatch } from "../match";
import { asShape, type Cell, type Dictionary, type Group, type List, type Tree } from "../tree";
import type { Work } from "../work";
import { certainPartners } from "./certain";
import { solveDense } from "./dense";
import { canonicalRows, distinctRows, someRows, type Rows } from "./order";
import { SparseSolver, type Solution } from "./sparse";
import { tokenize, type Scale } from "./tokens";

export interface PairingLimits {
  /** Lists whose cell counts multiply to no more than this are weighed pair by pair. */
  dense: number;
  /** Flat lists with no more rows a side than this are always paired exactly. */
  alwaysExactRows: number;
  /** The steps that any other list may take. */
  budget: number;
}

export const PAIRING_LIMITS: PairingLimits = {
  dense: 10_000,
  alwaysExactRows: 10_000,
  budget: 3e9,
};

const MAX_REMEMBERED = 1e6;

const cellsIn = ({ trees }: Rows) => trees.reduce((sum, tree) => sum + tree.size, 0);

/** Whether two rows are made of the very same cells, as equal rows are where cells are shared. */
function haveSameCells(a: Tree | undefined, b: Tree | undefined): boolean {
  if (a === b) return true;
  if (a?.kind !== "group" || b?.kind !== "group" || a.shape !== b.shape) return false;
  for (let slot = 0; slot < a.children.length; slot++)
    if (!haveSameCells(a.children[slot], b.children[slot])) return false;
  return true;
}

/**
 * Pairs the rows of lists for the most correct cells, then the most word hits, then the most page
 * hits.
 */
export class Pairer {
  private readonly scale: Scale;
  /** A pairer that is blind to places, where there are any. */
  private readonly byValue: Pairer | undefined;

  constructor(
    private readonly work: Work,
    /** How many gold cells have a place, which bounds the hits of either kind. */
    placed: number,
    private readonly limits = PAIRING_LIMITS,
  ) {
    this.scale = placed
      ? { page: 1, word: placed + 1, correct: (placed + 1) ** 2 }
      : { page: 0, word: 0, correct: 1 };
    this.byValue = placed ? new Pairer(work, 0, limits) : undefined;
  }

  /** For each gold item, the index of its predicted item or -1. */
  pair(goldList: List, predictedList: List): number[] {
    if (!goldList.size || !predictedList.size) return goldList.items.map(() => -1);
    const isLong = goldList.size * predictedList.size > this.limits.dense;
    const equals = isLong && this.pairEqualLists(goldList, predictedList);
    if (equals) return equals;
    const { fixed = 0 } = goldList.shape;
    const goldItems = [...goldList.items].fill(undefined, 0, fixed);
    const predictedItems = [...predictedList.items].fill(undefined, 0, fixed);
    const partners = isLong ? certainPartners(goldItems, predictedItems) : goldItems.map(() => -1);
    partners.forEach((other, row) => {
      if (other >= 0) goldItems[row] = predictedItems[other] = undefined;
    });
    for (let row = 0; row < fixed; row++)
      if (goldList.items[row] && predictedList.items[row]) partners[row] = row;

    const gold = canonicalRows(goldItems);
    const predicted = canonicalRows(predictedItems);
    const cellPairs = cellsIn(gold) * cellsIn(predicted);
    if (!cellPairs) return partners;
    this.matesOf(gold, predicted, cellPairs).forEach((mate, row) => {
      if (mate >= 0) partners[gold.indexes[row]!] = predicted.indexes[mate]!;
    });
    return partners;
  }

  /** A good system's list often has the very rows of the gold, and then nothing can be gained. */
  private pairEqualLists(goldList: List, predictedList: List): number[] | undefined {
    if (this.scale.page || goldList.shape.fixed) return undefined;
    if (hashNumber(goldList.hash) !== hashNumber(predictedList.hash)) return undefined;
    if (goldList.items.every((row, at) => haveSameCells(row, predictedList.items[at])))
      return goldList.items.map((row, at) => (row ? at : -1));
    const gold = canonicalRows(goldList.items);
    const predicted = canonicalRows(predictedList.items);
    if (!gold.trees.every((row, at) => this.weigh(row, predicted.trees[at]) === row.size))
      return undefined;
    const partners = goldList.items.map(() => -1);
    gold.indexes.forEach((index, at) => (partners[index] = predicted.indexes[at]!));
    return partners;
  }

  /**
   * Places only break ties, and are slow to weigh. So a long list pairs by value, and then its tied
   * rows pair anew.
   */
  private matesOf(gold: Rows, predicted: Rows, cellPairs: number): number[] {
    const mostlyRepeats = 2 * gold.wholes.filter((whole) => whole > 0).length > gold.wholes.length;
    const solver =
      cellPairs > this.limits.dense && !mostlyRepeats && this.byValue?.solverFor(gold, predicted);
    const mates = solver && solver.solve().mates;
    const ties = solver && solver.ties();
    if (!mates || !ties) return this.solve(gold, predicted, cellPairs).mates;

    const tiedGold = someRows(gold, ties.gold);
    const tiedPredicted = someRows(predicted, ties.predicted);
    this.solve(tiedGold, tiedPredicted, cellsIn(tiedGold) * cellsIn(tiedPredicted)).mates.forEach(
      (mate, at) => {
        mates[ties.gold[at]!] = mate < 0 ? -1 : ties.predicted[mate]!;
      },
    );
    return mates;
  }

  /** Only the total is wanted, which ties do not change, so short lists need no canonical order. */
  private weighLists(gold: List, predicted: List): number {
    const cellPairs = gold.size * predicted.size;
    if (!cellPairs) return 0;
    const { fixed = 0 } = gold.shape;
    let weight = 0;
    for (let at = 0; at < fixed; at++) weight += this.weigh(gold.items[at], predicted.items[at]);
    const goldItems = gold.items.filter((item, at) => item && at >= fixed);
    const predictedItems = predicted.items.filter((item, at) => item && at >= fixed);
    if (!goldItems.length || !predictedItems.length) return weight;
    const paired =
      cellPairs <= this.limits.dense
        ? this.solveTable(goldItems, predictedItems)
        : this.solve(canonicalRows(goldItems), canonicalRows(predictedItems), cellPairs);
    return weight + paired.weight;
  }

  private solveTable(gold: (Tree | undefined)[], predicted: (Tree | undefined)[]): Solution {
    const weights: number[] = [];
    for (const row of gold) for (const other of predicted) weights.push(this.weigh(row, other));
    const mates = solveDense(weights, gold.length, predicted.length);
    this.work.steps += 8 * weights.length;
    return {
      mates,
      weight: mates.reduce(
        (sum, mate, row) => (mate < 0 ? sum : sum + weights[row * predicted.length + mate]!),
        0,
      ),
    };
  }

  private solve(gold: Rows, predicted: Rows, cellPairs: number): Solution {
    if (cellPairs <= this.limits.dense) return this.solveTable(gold.trees, predicted.trees);
    return this.solverFor(gold, predicted).solve();
  }

  private solverFor(goldRows: Rows, predictedRows: Rows): SparseSolver {
    const { work, limits } = this;
    const gold = distinctRows(goldRows);
    const predicted = distinctRows(predictedRows);
    const width = predicted.trees.length;
    const nested = gold.trees.some((row) => row.hasList);
    const alwaysExact = !nested && Math.max(gold.total, predicted.total) <= limits.alwaysExactRows;
    const weigh = (row: number, other: number) =>
      this.weigh(gold.trees[row], predicted.trees[other]);
    const known = new Map<number, number>();
    const weighOnce = (row: number, other: number) => {
      const weight = known.get(row * width + other) ?? weigh(row, other);
      if (known.size < MAX_REMEMBERED) known.set(row * width + other, weight);
      return weight;
    };
    const deadline = alwaysExact ? Infinity : work.steps + limits.budget;
    return new SparseSolver({
      gold,
      predicted,
      work,
      deadline,
      tokens: tokenize(gold, predicted, this.scale),
      weigh: nested ? weighOnce : weigh,
    });
  }

  private weigh(gold: Tree | undefined, tree: Tree | undefined): number {
    if (!gold || !tree || gold.kind === "choice") return 0;
    const predicted = asShape(tree, gold.shape);
    if (predicted?.shape !== gold.shape) return 0;
    let weight = 0;
    if (gold.kind === "cell") {
      weight = this.weighCells(gold, predicted as Cell);
    } else if (gold.kind === "group") {
      const { children } = predicted as Group;
      for (let slot = 0; slot < children.length; slot++) {
        const a = gold.children[slot];
        const b = children[slot];
        weight +=
          a?.kind === "cell" && b?.kind === "cell" && a.shape === b.shape
            ? this.weighCells(a, b)
            : this.weigh(a, b);
      }
    } else if (gold.kind === "dictionary") {
      for (const [key, child] of gold.entries)
        weight += this.weigh(child, (predicted as Dictionary).entries.get(key));
    } else {
      weight = this.weighLists(gold, predicted as List);
    }
    return weight;
  }

  private weighCells(gold: Cell, predicted: Cell): number {
    const { scale, work } = this;
    work.steps += 4;
    if (gold.reading !== predicted.reading && !cellsMatch(gold, predicted, work)) return 0;
    if (!scale.page || !gold.places || !predicted.places) return scale.correct;
    work.steps += 4 * gold.places.length * predicted.places.length;
    const grounding = ground(gold.places, predicted.places);
    return (
      scale.correct +
      (isWordHit(grounding) ? scale.word : 0) +
      (isPageHit(grounding) ? scale.page : 0)
    );
  }
}
