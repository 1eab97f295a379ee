import type { Segment } from "../json/path";
import type { Json } from "../json/value";
import { attachCitations } from "./attach";
import { attachScores, scoresOf } from "./confidence/attach";
import type { DeclaredMetric } from "./declared/traits";
import { prepare } from "./prepare";
import { scoreDocument } from "./score-document";
import { CELL_LAYOUT } from "./signature";
import { FILLED, type Cell, type Tree } from "./tree";
import type { Answer, Evidence, GoldDocument, RulebookName, Trace, Verdict } from "./types";
import { Walk, type Decisions } from "./walk";

export interface CellSide {
  path: Segment[];
  value: Json;
  /** The gold's evidence or the prediction's citations. */
  places: Evidence[];
  /** A prediction's score, where it has one. */
  confidence?: number;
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
  private unpairedDepth = 0;

  constructor(
    decisions: Decisions,
    private readonly onCell: (cell: ExplainedCell) => void,
  ) {
    super(decisions);
  }

  protected override item(gold: Tree | undefined, predicted: Tree | undefined): void {
    const outer = this.unpairedDepth;
    if (!outer && !(gold && predicted)) this.unpairedDepth = this.goldPath.length;
    super.item(gold, predicted);
    this.unpairedDepth = outer;
  }

  protected cell(verdict: Verdict, gold: Cell | undefined, predicted: Cell | undefined): void {
    const { shape } = (gold ?? predicted)!;
    const anchor = [...this.goldPath];
    this.onCell({
      verdict,
      field: shape.position.field,
      gold: gold && { path: anchor, value: gold.value, places: gold.places ?? NONE },
      predicted: predicted && {
        path: [...this.predictedPath],
        value: predicted.value,
        places: predicted.places ?? NONE,
        confidence: predicted.score === FILLED ? undefined : predicted.score,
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
 * Reads a document's ground truth once, for any number of answers. Their cells are handed over one
 * by one, so that a caller need not hold them all.
 */
export function explainerOf(document: GoldDocument, name: RulebookName) {
  const byLayout: ReturnType<typeof prepare>[] = [];
  return (answer: Answer | undefined, trace: Trace, onCell: (cell: ExplainedCell) => void) => {
    const { layout = CELL_LAYOUT } = trace;
    const { gold, rulebook } = (byLayout[layout] ??= prepare(document, undefined, name, {
      layout,
    }));
    const predicted = answer && rulebook.read(answer.output, "predicted");
    attachCitations(predicted, answer?.citations ?? []);
    const scoreAt = answer && scoresOf(answer);
    if (scoreAt) attachScores(predicted, scoreAt);
    let partnersRead = 0;
    let verdictsRead = 0;
    const decisions: Decisions = {
      pair: (list) => trace.partners.slice(partnersRead, (partnersRead += list.items.length)),
      correct: () => trace.correct[verdictsRead++] === 1,
    };
    new Explanation(decisions, onCell).visit(gold, predicted);
  };
}

export type Explainer = ReturnType<typeof explainerOf>;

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
  const cells: ExplainedCell[] = [];
  explainerOf(document, rulebook)(answer, trace, (cell) => cells.push(cell));
  return cells;
}
