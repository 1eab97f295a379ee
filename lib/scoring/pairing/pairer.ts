import { ground, isPageHit, isWordHit } from "../grounding";
import { cellsMatch } from "../match";
import { asShape, type Cell, type Dictionary, type Group, type List, type Tree } from "../tree";
import type { Work } from "../work";
import { solveDense } from "./dense";
import { canonicalRows, distinctRows, type Rows } from "./order";
import { solveSparse, type Solution } from "./sparse";
import { tokenize, type Scale } from "./tokens";

export interface PairingLimits {
  /** Lists whose cell counts multiply to no more than this are weighed pair by pair. */
  dense: number;
  /** Flat lists with no more rows a side than this are always paired exactly. */
  alwaysExactRows: number;
  /** The steps that any other list may take. */
  budget: number;
}

export const PAIRING_LIMITS: PairingLimits = { dense: 10_000, alwaysExactRows: 10_000, budget: 3e9 };

const MOST_REMEMBERED = 1e6;

/** Pairs the rows of lists for the most correct cells, then the most word hits, then the most page hits. */
export class Pairer {
  private readonly scale: Scale;

  constructor(
    private readonly work: Work,
    /** How many gold cells have a place, which bounds the hits of either kind. */
    placed: number,
    private readonly limits = PAIRING_LIMITS,
  ) {
    this.scale = { page: 1, word: placed + 1, correct: (placed + 1) ** 2 };
  }

  /** For each gold item, the index of its predicted item or -1. */
  pair(goldList: List, predictedList: List): number[] {
    const partners = new Array<number>(goldList.items.length).fill(-1);
    if (!goldList.size || !predictedList.size) return partners;
    const [gold, predicted] = [canonicalRows(goldList.items), canonicalRows(predictedList.items)];
    this.solve(gold, predicted, goldList.size * predictedList.size).mates.forEach((mate, row) => {
      if (mate >= 0) partners[gold.indexes[row]!] = predicted.indexes[mate]!;
    });
    return partners;
  }

  /** Only the total is wanted, which ties do not change, so short lists need no canonical order. */
  private weighLists(gold: List, predicted: List): number {
    const cellPairs = gold.size * predicted.size;
    if (!cellPairs) return 0;
    if (cellPairs <= this.limits.dense)
      return this.solveTable(gold.items.filter(Boolean), predicted.items.filter(Boolean)).weight;
    return this.solve(canonicalRows(gold.items), canonicalRows(predicted.items), cellPairs).weight;
  }

  private solveTable(gold: (Tree | undefined)[], predicted: (Tree | undefined)[]): Solution {
    const weights: number[] = [];
    for (const row of gold) for (const other of predicted) weights.push(this.weigh(row, other));
    const mates = solveDense(weights, gold.length, predicted.length);
    this.work.steps += 8 * weights.length;
    return {
      mates,
      weight: mates.reduce((sum, mate, row) => (mate < 0 ? sum : sum + weights[row * predicted.length + mate]!), 0),
    };
  }

  private solve(goldRows: Rows, predictedRows: Rows, cellPairs: number): Solution {
    const { work, limits } = this;
    if (cellPairs <= limits.dense) return this.solveTable(goldRows.trees, predictedRows.trees);

    const [gold, predicted] = [distinctRows(goldRows), distinctRows(predictedRows)];
    const width = predicted.trees.length;
    const nested = gold.trees.some((row) => row.hasList);
    const alwaysExact = !nested && Math.max(gold.total, predicted.total) <= limits.alwaysExactRows;
    const weigh = (row: number, other: number) => this.weigh(gold.trees[row], predicted.trees[other]);
    const known = new Map<number, number>();
    const weighOnce = (row: number, other: number) => {
      const weight = known.get(row * width + other) ?? weigh(row, other);
      if (known.size < MOST_REMEMBERED) known.set(row * width + other, weight);
      return weight;
    };
    const deadline = alwaysExact ? Infinity : work.steps + limits.budget;
    return solveSparse({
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
          a?.kind === "cell" && b?.kind === "cell" && a.shape === b.shape ? this.weighCells(a, b) : this.weigh(a, b);
      }
    } else if (gold.kind === "dictionary") {
      for (const [key, child] of gold.entries) weight += this.weigh(child, (predicted as Dictionary).entries.get(key));
    } else {
      weight = this.weighLists(gold, predicted as List);
    }
    return weight;
  }

  private weighCells(gold: Cell, predicted: Cell): number {
    const { scale, work } = this;
    work.steps += 4;
    if (gold.reading !== predicted.reading && !cellsMatch(gold, predicted, work)) return 0;
    if (!gold.places || !predicted.places) return scale.correct;
    work.steps += 4 * gold.places.length * predicted.places.length;
    const grounding = ground(gold.places, predicted.places);
    return scale.correct + (isWordHit(grounding) ? scale.word : 0) + (isPageHit(grounding) ? scale.page : 0);
  }
}
