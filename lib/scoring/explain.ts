import type { Segment } from "../json/path";
import type { Json } from "../json/value";
import type { DeclaredMetric } from "./column";
import { prepare } from "./prepare";
import { scoreDocument } from "./score-document";
import type { Cell, Tree } from "./tree";
import type { Answer, Evidence, GoldDocument, RulebookName, Trace, Verdict } from "./types";
import { Walk } from "./walk";

export interface CellSide {
  path: Segment[];
  value: Json;
  /** The gold's evidence or the prediction's citations. */
  places: Evidence[];
}

export interface ExplainedCell {
  verdict: Verdict;
  field: string;
  gold?: CellSide;
  predicted?: CellSide;
  /**
   * Where the cell sits in the gold, or would; an index of -1 stands for a row that the gold lacks.
   */
  anchor: Segment[];
  /** How many segments of its path lead to the outermost unpaired row that it lies in, or 0. */
  unpairedDepth: number;
  /** The gold's accepted alternates, as normalised. */
  alternates: Json[];
  metrics: readonly DeclaredMetric[];
}

class Explanation extends Walk {
  readonly cells: ExplainedCell[] = [];
  private unpairedDepth = 0;

  protected override item(gold: Tree | undefined, predicted: Tree | undefined): void {
    const outer = this.unpairedDepth;
    if (!outer && !(gold && predicted)) this.unpairedDepth = this.goldPath.length;
    super.item(gold, predicted);
    this.unpairedDepth = outer;
  }

  protected cell(verdict: Verdict, gold: Cell | undefined, predicted: Cell | undefined): void {
    const { shape } = (gold ?? predicted)!;
    const anchor = [...this.goldPath];
    this.cells.push({
      verdict,
      field: shape.position.field,
      gold: gold && { path: anchor, value: gold.value, places: gold.places ?? NONE },
      predicted: predicted && {
        path: [...this.predictedPath],
        value: predicted.value,
        places: predicted.places ?? NONE,
      },
      anchor,
      unpairedDepth: this.unpairedDepth,
      alternates: gold?.alternates?.map((reading) => reading.key) ?? NONE,
      metrics: shape.metrics,
    });
  }
}

const NONE: never[] = [];

/**
 * Every cell of a document with its verdict, in the gold's order. Given the trace of an earlier
 * scoring, nothing is scored again.
 */
export function explainDocument(
  document: GoldDocument,
  answer: Answer | undefined,
  rulebook: RulebookName,
  trace: Trace = scoreDocument(document, answer, rulebook).trace,
): ExplainedCell[] {
  const { gold, predicted } = prepare(document, answer, rulebook);
  let partnersRead = 0;
  let verdictsRead = 0;
  const explanation = new Explanation({
    pair: (list) => trace.partners.slice(partnersRead, (partnersRead += list.items.length)),
    correct: () => trace.correct[verdictsRead++] === 1,
  });
  explanation.visit(gold, predicted);
  return explanation.cells;
}
