import { VERDICTS, type Counts, type FieldTotals } from "../scoring";

const MAX_WORST_FIELDS = 10;

export const faultsOf = ({ wrong, omitted, hallucinated }: FieldTotals) =>
  wrong + omitted + hallucinated;

export function cellsOf({ correct, wrong, omitted, hallucinated }: FieldTotals): Counts["cells"] {
  const paired = correct + wrong;
  return { correct, expected: paired + omitted, predicted: paired + hallucinated };
}

/** A field's cells in many documents. */
export interface FieldSum extends FieldTotals {
  /** The first of the documents in which it has most faults. */
  worstIn: string;
}

interface Document {
  id: string;
  status: string;
  diagnosis: { fields: FieldTotals[] };
}

export function totalsByField(documents: Document[]): Map<string, FieldSum> {
  const sums = new Map<string, FieldSum>();
  const mostFaults = new Map<string, number>();
  for (const { id, diagnosis } of documents) {
    for (const totals of diagnosis.fields) {
      const { field } = totals;
      const sum = sums.get(field);
      if (sum) for (const verdict of VERDICTS) sum[verdict] += totals[verdict];
      else sums.set(field, { ...totals, worstIn: id });
      if (faultsOf(totals) <= (mostFaults.get(field) ?? 0)) continue;
      mostFaults.set(field, faultsOf(totals));
      sums.get(field)!.worstIn = id;
    }
  }
  return sums;
}

/** The fields with the most faulty cells. A document with no answer would drown the others out. */
export function worstFields(documents: Document[]): FieldSum[] {
  const answered = documents.filter(({ status }) => status === "scored");
  return [...totalsByField(answered).values()]
    .filter(faultsOf)
    .sort((a, b) => faultsOf(b) - faultsOf(a))
    .slice(0, MAX_WORST_FIELDS);
}
