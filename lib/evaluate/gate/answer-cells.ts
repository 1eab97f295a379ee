import { isBlank, type Counts, type DocumentStatus, type ExplainedCell } from "../../scoring";
import { changesBetween, type CellVerdict, type FieldChange } from "../cell-changes";

export type FieldCounts = Counts["cells"] & {
  /** The expected cells that are not blank, and how many of those are right. */
  values: number;
  rightValues: number;
};

export const noCounts = (): FieldCounts => ({
  correct: 0,
  expected: 0,
  predicted: 0,
  values: 0,
  rightValues: 0,
});

export interface Outcome {
  status: DocumentStatus;
  valueF1: number;
}

/** What the gate keeps of one answer to one document. */
export interface AnswerCells extends Outcome {
  faults: CellVerdict[];
  fields: Map<string, FieldCounts>;
}

/** An answer that came after the time limit counts as none, so it has omitted every cell. */
export function collectCells(
  { status, valueF1 }: Outcome,
  eachCell: (onCell: (cell: ExplainedCell) => void) => void,
): AnswerCells {
  const faults: CellVerdict[] = [];
  const fields = new Map<string, FieldCounts>();
  const isLate = status === "late";
  eachCell(({ field, anchor, gold, predicted, verdict: given }) => {
    if (isLate && !gold) return;
    const verdict = isLate ? "omitted" : given;
    const counts = fields.get(field) ?? noCounts();
    fields.set(field, counts);
    if (gold) counts.expected++;
    if (predicted && !isLate) counts.predicted++;
    if (verdict === "correct") counts.correct++;
    else faults.push({ verdict, field, anchor });
    if (isBlank(gold?.value)) return;
    counts.values++;
    if (verdict === "correct") counts.rightValues++;
  });
  return { status, valueF1, faults, fields };
}

/** How two answers to one document differ. */
export interface DocumentChange {
  before: Outcome;
  after: Outcome;
  changes: FieldChange[];
  fields: { field: string; before: FieldCounts; after: FieldCounts }[];
}

export function compareAnswers(before: AnswerCells, after: AnswerCells): DocumentChange {
  const names = new Set([...before.fields.keys(), ...after.fields.keys()]);
  return {
    before: { status: before.status, valueF1: before.valueF1 },
    after: { status: after.status, valueF1: after.valueF1 },
    changes: changesBetween(before.faults, after.faults),
    fields: [...names].map((field) => ({
      field,
      before: before.fields.get(field) ?? noCounts(),
      after: after.fields.get(field) ?? noCounts(),
    })),
  };
}
