import { fieldOfPath, formatPath } from "../json/path";
import { isBlank, type Answer, type ExplainedCell } from "../scoring";
import { quote } from "./describe-values";
import type { ExpectedValues } from "./expected-values";
import type { Mistake } from "./kinds";
import { UnpairedRows } from "./unpaired-rows";
import { wrongValue } from "./wrong-value";

/** Goes through one answer's cells, in order. */
export type EachCell = (onCell: (cell: ExplainedCell) => void) => void;

/** The list whose row a cell's is, unless the cell is itself an item of a list of plain values. */
function unpairedListOf({ anchor, unpairedDepth }: ExplainedCell): string | undefined {
  if (!unpairedDepth || unpairedDepth === anchor.length) return undefined;
  const path = anchor.slice(0, unpairedDepth - 1);
  return path.length ? quote(fieldOfPath(formatPath(path))) : "the list";
}

/** The kinds of one answer's mistakes in one document. They never change a verdict. */
export class Mistakes {
  private readonly unpaired = new UnpairedRows();
  private readonly isAnswered: boolean;

  /** A row's kind depends on the rows after it, so all cells are seen first. None is kept. */
  constructor(
    private readonly expected: ExpectedValues,
    answer: Answer | undefined,
    eachCell: EachCell,
  ) {
    this.isAnswered = answer !== undefined;
    eachCell((cell) => {
      if (answer && cell.unpairedDepth) this.unpaired.note(cell, answer.output);
    });
  }

  /** Nothing for a correct cell. */
  of(cell: ExplainedCell): Mistake | undefined {
    if (cell.verdict === "wrong") return wrongValue(cell, this.expected);
    if (cell.verdict === "omitted") return this.omission(cell);
    if (cell.verdict === "hallucinated") return this.invention(cell);
  }

  private omission(cell: ExplainedCell): Mistake {
    if (!this.isAnswered) return { kind: "no-answer", way: "is missing altogether" };
    if (cell.unpairedDepth && this.unpaired.isCutOff(cell, this.expected.gold))
      return { kind: "list-cut-short", way: "stops before the end of a list" };
    const list = unpairedListOf(cell);
    if (list) return { kind: "record-missing", way: `skips rows of ${list}` };
    const what = isBlank(cell.gold!.value) ? "a key whose value is blank" : quote(cell.field);
    return { kind: "value-missing", way: `leaves out ${what}` };
  }

  private invention(cell: ExplainedCell): Mistake {
    const elsewhere = cell.unpairedDepth ? this.unpaired.original(cell) : undefined;
    if (elsewhere) return { kind: "record-repeated", way: "repeats rows", elsewhere };
    const list = unpairedListOf(cell);
    if (list) return { kind: "record-invented", way: `adds rows to ${list}` };
    const way =
      cell.field === "(undeclared keys)"
        ? "adds keys that the schema does not have"
        : `fills ${quote(cell.field)} where nothing is expected`;
    return { kind: "value-invented", way };
  }
}
