import type { Segment } from "../json/path";
import {
  asShape,
  type Cell,
  type Dictionary,
  type Group,
  type List,
  type Shaped,
  type Tree,
} from "./tree";
import type { Verdict } from "./types";

/** The two questions whose answers fix every verdict. */
export interface Decisions {
  /** For each gold item, the index of its predicted item or -1. */
  pair(gold: List, predicted: List): number[];
  correct(gold: Cell, predicted: Cell): boolean;
}

/**
 * Walks gold and prediction together and gives each cell its verdict. Subclasses gather what they
 * need on the way.
 */
export abstract class Walk {
  protected readonly goldPath: Segment[] = [];
  protected readonly predictedPath: Segment[] = [];

  constructor(private readonly decisions: Decisions) {}

  protected abstract cell(
    verdict: Verdict,
    gold: Cell | undefined,
    predicted: Cell | undefined,
  ): void;

  visit(goldTree: Tree | undefined, predictedTree: Tree | undefined): void {
    const gold = asShape(goldTree, undefined);
    const predicted = asShape(predictedTree, gold?.shape);
    if (gold && predicted && gold.shape !== predicted.shape) {
      this.visitAlike(gold, undefined);
      this.visitAlike(undefined, predicted);
    } else {
      this.visitAlike(gold, predicted);
    }
  }

  /** One item of a list: a pair, a gold item alone, or a predicted item alone. */
  protected item(gold: Tree | undefined, predicted: Tree | undefined): void {
    this.visit(gold, predicted);
  }

  protected list(gold: List | undefined, predicted: List | undefined): void {
    const partners = gold && predicted ? this.decisions.pair(gold, predicted) : [];
    const taken = new Uint8Array(predicted?.items.length ?? 0);
    gold?.items.forEach((item, index) => {
      if (!item) return;
      const partner = partners[index] ?? -1;
      if (partner >= 0) taken[partner] = 1;
      this.enter(index, partner);
      this.item(item, partner < 0 ? undefined : predicted!.items[partner]);
      this.leave();
    });
    predicted?.items.forEach((item, index) => {
      if (!item || taken[index]) return;
      this.enter(-1, index);
      this.item(undefined, asShape(item, gold?.countsOthersAs));
      this.leave();
    });
  }

  protected group(gold: Group | undefined, predicted: Group | undefined): void {
    const { keys } = (gold ?? predicted)!.shape;
    for (let slot = 0; slot < keys.length; slot++)
      this.child(keys[slot]!, gold?.children[slot], predicted?.children[slot]);
  }

  protected judge(gold: Cell, predicted: Cell): void {
    this.cell(this.decisions.correct(gold, predicted) ? "correct" : "wrong", gold, predicted);
  }

  private visitAlike(gold: Shaped | undefined, predicted: Shaped | undefined): void {
    const either = gold ?? predicted;
    if (either?.kind === "cell") {
      if (gold && predicted) this.judge(either, predicted as Cell);
      else
        this.cell(
          gold ? "omitted" : "hallucinated",
          gold as Cell | undefined,
          predicted as Cell | undefined,
        );
    } else if (either?.kind === "group") {
      this.group(gold as Group | undefined, predicted as Group | undefined);
    } else if (either?.kind === "dictionary") {
      const a = (gold as Dictionary | undefined)?.entries;
      const b = (predicted as Dictionary | undefined)?.entries;
      a?.forEach((child, key) => this.child(key, child, b?.get(key)));
      b?.forEach((child, key) => a?.has(key) || this.child(key, undefined, child));
    } else if (either) {
      this.list(gold as List | undefined, predicted as List | undefined);
    }
  }

  protected child(key: string, gold: Tree | undefined, predicted: Tree | undefined): void {
    this.enter(key, key);
    this.visit(gold, predicted);
    this.leave();
  }

  private enter(gold: Segment, predicted: Segment): void {
    this.goldPath.push(gold);
    this.predictedPath.push(predicted);
  }

  private leave(): void {
    this.goldPath.pop();
    this.predictedPath.pop();
  }
}
