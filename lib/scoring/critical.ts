import type { Counts, FieldTotals } from "./types";

const isWithin = (field: string, outer: string) =>
  field === outer || field.startsWith(`${outer}.`) || field.startsWith(`${outer}[]`);

/** The cells of the marked fields, and of all that lies inside a marked list or object. */
export function criticalCells(
  fields: FieldTotals[],
  marked: ReadonlySet<string> | undefined,
): Counts["cells"] | undefined {
  if (!marked?.size) return undefined;
  const outers = [...marked];
  const cells = { correct: 0, expected: 0, predicted: 0 };
  for (const { field, correct, wrong, omitted, hallucinated } of fields) {
    if (!outers.some((outer) => isWithin(field, outer))) continue;
    cells.correct += correct;
    cells.expected += correct + wrong + omitted;
    cells.predicted += correct + wrong + hallucinated;
  }
  return cells.expected + cells.predicted ? cells : undefined;
}
