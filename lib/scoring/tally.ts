import { typeOf } from "../json/value";
import type { Column, Position } from "./column";
import { ScoreCollector } from "./confidence/collector";
import { anyBox, ground, isPageHit, isWordHit } from "./grounding";
import { asShape, type Cell, type Group, type List, type Tree } from "./tree";
import { VERDICTS, type Counts, type FieldTotals, type ListTotals, type Verdict } from "./types";
import { Walk, type Decisions } from "./walk";
import { ROUNDING } from "./work";

const PASSING_SHARE = 0.7 - ROUNDING;

function inSchemaOrder(a: Position, b: Position): number {
  const at = a.order.findIndex((index, depth) => index !== b.order[depth]);
  return at < 0 ? a.order.length - b.order.length : a.order[at]! - (b.order[at] ?? -1);
}

/**
 * Counts a document's verdicts. A record's or a field's own counts are the change in the totals
 * while it is walked.
 */
export class Tally extends Walk {
  wrongTypes = 0;
  readonly confidence = new ScoreCollector(this.goldPath, this.predictedPath);
  private readonly cells = { correct: 0, expected: 0, predicted: 0 };
  private readonly word = { hits: 0, expected: 0, claims: 0 };
  private readonly page = { hits: 0, expected: 0, claims: 0 };
  private readonly records = { found: 0, expected: 0 };
  private readonly columns: Column[] = [];
  private readonly byList = new Map<Position, ListTotals>();
  private readonly failedFields = new Set<string>();
  /** Where the gold is blank and the prediction has something other than an object. */
  private readonly filledBlanks = new Set<string>();
  private perfectRecords = 0;
  private faults = 0;
  private nonNull = 0;
  private nonNullCorrect = 0;
  private depth = 0;
  private isPaired = true;
  /** Of the list being walked, and afterwards of the last outermost one. */
  private items = { expected: 0, predicted: 0, paired: 0, faultless: 0 };

  constructor(
    decisions: Decisions,
    private readonly hasScores: boolean,
  ) {
    super(decisions);
  }

  counts(fields: string[][] | undefined): Counts {
    const passed = fields?.filter((path) => !this.fails(path));
    return {
      cells: this.cells,
      word: this.word.expected ? this.word : null,
      page: this.page.expected ? this.page : null,
      records: this.records,
      perfectRecords: this.perfectRecords,
      ...(fields && { fields: { passed: passed!.length, total: fields.length } }),
    };
  }

  private fails(path: string[]): boolean {
    if (this.failedFields.has(JSON.stringify(path))) return true;
    return path.some((_, depth) => this.filledBlanks.has(JSON.stringify(path.slice(0, depth))));
  }

  fieldTotals(): FieldTotals[] {
    const byField = new Map<string, FieldTotals>();
    for (const column of this.columns.toSorted((a, b) => inSchemaOrder(a.position, b.position))) {
      const totals = column.totals!;
      const sum = byField.get(totals.field);
      if (sum) for (const verdict of VERDICTS) sum[verdict] += totals[verdict];
      else byField.set(totals.field, { ...totals });
    }
    return [...byField.values()];
  }

  listTotals(): ListTotals[] {
    return [...this.byList].sort(([a], [b]) => inSchemaOrder(a, b)).map(([, totals]) => totals);
  }

  override visit(gold: Tree | undefined, predicted: Tree | undefined): void {
    if (this.depth > 0) return super.visit(gold, predicted);
    const faults = this.faults;
    const before = { ...this.cells };
    super.visit(gold, predicted);
    if (this.faults === faults) return;

    const filling = asShape(predicted, asShape(gold, undefined)?.shape)?.kind;
    if (!gold?.size && (filling === "cell" || filling === "list"))
      this.filledBlanks.add(JSON.stringify(this.goldPath));

    const gained = (count: keyof typeof before) => this.cells[count] - before[count];
    const { kind } = asShape(gold ?? predicted, undefined)!;
    const { faultless, expected, predicted: given } = this.items;
    const share =
      kind === "list"
        ? faultless / Math.max(expected, given)
        : kind === "dictionary"
          ? gained("correct") / Math.max(gained("expected"), gained("predicted"))
          : 0;
    if (!(share >= PASSING_SHARE)) this.failedFields.add(JSON.stringify(this.goldPath));
  }

  /** Inside a list only a scored mistake wants its path, and nearly all cells are met here. */
  protected override group(gold: Group | undefined, predicted: Group | undefined): void {
    if (!this.depth || !gold || !predicted) return super.group(gold, predicted);
    for (let slot = 0; slot < gold.children.length; slot++) {
      const a = gold.children[slot];
      const b = predicted.children[slot];
      const areCells = a?.kind === "cell" && b?.kind === "cell" && a.shape === b.shape;
      if (areCells && (!this.hasScores || a.reading === b.reading)) this.judge(a, b);
      else if (this.hasScores) this.child(gold.shape.keys[slot]!, a, b);
      else super.visit(a, b);
    }
  }

  protected override list(gold: List | undefined, predicted: List | undefined): void {
    const outer = this.items;
    const items = (this.items = { expected: 0, predicted: 0, paired: 0, faultless: 0 });
    this.depth++;
    super.list(gold, predicted);
    if (--this.depth > 0) this.items = outer;

    const { shape } = (gold ?? predicted)!;
    let totals = this.byList.get(shape);
    if (!totals)
      this.byList.set(
        shape,
        (totals = { field: shape.field, expected: 0, predicted: 0, paired: 0 }),
      );
    totals.expected += items.expected;
    totals.predicted += items.predicted;
    totals.paired += items.paired;
  }

  protected override item(gold: Tree | undefined, predicted: Tree | undefined): void {
    const { faults, nonNull, nonNullCorrect, items, isPaired } = this;
    if (!gold || !predicted) this.isPaired = false;
    super.item(gold, predicted);
    this.isPaired = isPaired;
    if (gold) items.expected++;
    if (predicted) items.predicted++;
    if (gold && predicted) items.paired++;
    const isFaultless = gold && predicted && this.faults === faults;
    if (isFaultless) items.faultless++;
    if (this.nonNull > nonNull) this.records.expected++;
    if (this.nonNull > nonNull && isFaultless) this.perfectRecords++;
    if (2 * (this.nonNullCorrect - nonNullCorrect) > this.nonNull - nonNull) this.records.found++;
  }

  protected cell(verdict: Verdict, gold: Cell | undefined, predicted: Cell | undefined): void {
    const correct = verdict === "correct";
    const { shape } = (gold ?? predicted)!;
    const totals = shape.totals ?? this.startTotals(shape);
    if (correct) totals.correct++;
    else if (gold && predicted) totals.wrong++;
    else if (gold) totals.omitted++;
    else totals.hallucinated++;

    if (correct) this.cells.correct++;
    else this.faults++;
    if (predicted) this.cells.predicted++;
    this.confidence.add(correct, gold, predicted, this.isPaired);
    if (!gold) return;
    this.cells.expected++;
    if (gold.value !== null) this.nonNull++;
    if (gold.value !== null && correct) this.nonNullCorrect++;
    if (gold.places) this.countGrounding(gold, predicted, correct);

    if (correct || !predicted || predicted.value === null) return;
    if (gold.value !== null && typeOf(gold.value) !== typeOf(predicted.value)) this.wrongTypes++;
  }

  private startTotals(column: Column): FieldTotals {
    const { field } = column.position;
    this.columns.push(column);
    return (column.totals = { field, correct: 0, wrong: 0, omitted: 0, hallucinated: 0 });
  }

  private countGrounding(gold: Cell, predicted: Cell | undefined, correct: boolean): void {
    const boxed = anyBox(gold.places!);
    this.page.expected++;
    if (boxed) this.word.expected++;
    if (!predicted?.places) return;
    this.page.claims++;
    if (boxed && anyBox(predicted.places)) this.word.claims++;
    if (!correct) return;
    const grounding = ground(gold.places!, predicted.places);
    if (isPageHit(grounding)) this.page.hits++;
    if (isWordHit(grounding)) this.word.hits++;
  }
}
