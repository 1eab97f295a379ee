import { ground, isPageHit, isWordHit } from "../grounding";
import { cellsMatch } from "../match";
import { asShape, childrenOf, type Cell, type Dictionary, type Group, type List, type Tree } from "../tree";
import type { Work } from "../work";
import { solveDense } from "./dense";
import { canonicalRows, type Row } from "./order";
import { solveSparse } from "./sparse";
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

function hasList(tree: Tree | undefined): boolean {
  if (!tree || tree.kind === "cell") return false;
  if (tree.kind === "list") return true;
  for (const child of childrenOf(tree)) if (hasList(child)) return true;
  return false;
}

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
  pair(gold: List, predicted: List): number[] {
    const partners = new Array<number>(gold.items.length).fill(-1);
    this.eachPair(gold, predicted, (row, other) => (partners[row.index] = other.index));
    return partners;
  }

  private eachPair(goldList: List, predictedList: List, visit: (row: Row, other: Row, weight?: number) => void): void {
    if (!goldList.size || !predictedList.size) return;
    const { work, limits } = this;
    const [gold, predicted] = [canonicalRows(goldList.items), canonicalRows(predictedList.items)];
    const width = predicted.length;
    work.steps += 8 * (goldList.size + predictedList.size);

    if (goldList.size * predictedList.size <= limits.dense) {
      const weights: number[] = [];
      for (const row of gold) for (const other of predicted) weights.push(this.weigh(row.tree, other.tree));
      solveDense(weights, gold.length, width).forEach(
        (at, row) => at >= 0 && visit(gold[row]!, predicted[at]!, weights[row * width + at]),
      );
      return;
    }

    const nested = gold.some((row) => hasList(row.tree));
    const trees = (rows: Row[]) => rows.map((row) => row.tree);
    const weighed = new Map<number, number>();
    const partners = solveSparse({
      gold,
      predicted,
      work,
      tokens: tokenize(trees(gold), trees(predicted), this.scale),
      deadline:
        !nested && Math.max(gold.length, width) <= limits.alwaysExactRows ? Infinity : work.steps + limits.budget,
      weigh: (row, at) => {
        const weight = weighed.get(row * width + at) ?? this.weigh(gold[row]!.tree, predicted[at]!.tree);
        if (nested && weighed.size < 1e6) weighed.set(row * width + at, weight);
        return weight;
      },
    });
    partners.forEach((at, row) => at >= 0 && visit(gold[row]!, predicted[at]!, weighed.get(row * width + at)));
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
      for (let slot = 0; slot < children.length; slot++) weight += this.weigh(gold.children[slot], children[slot]);
    } else if (gold.kind === "dictionary") {
      for (const [key, child] of gold.entries) weight += this.weigh(child, (predicted as Dictionary).entries.get(key));
    } else {
      this.eachPair(
        gold,
        predicted as List,
        (row, other, known) => (weight += known ?? this.weigh(row.tree, other.tree)),
      );
    }
    return weight;
  }

  private weighCells(gold: Cell, predicted: Cell): number {
    const { scale, work } = this;
    work.steps += 4;
    if (!cellsMatch(gold, predicted, work)) return 0;
    if (!gold.places || !predicted.places) return scale.correct;
    work.steps += 4 * gold.places.length * predicted.places.length;
    const grounding = ground(gold.places, predicted.places);
    return scale.correct + (isWordHit(grounding) ? scale.word : 0) + (isPageHit(grounding) ? scale.page : 0);
  }
}
