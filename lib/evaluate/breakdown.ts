import { normalizeTags, tagLabel, type TagLabels } from "../formats/tags";
import { VERDICTS, type FieldTotals } from "../scoring";

const MAX_FIELDS = 10;

export const faultsIn = ({ wrong, omitted, hallucinated }: FieldTotals) =>
  wrong + omitted + hallucinated;

/** Value F1 for each tag of the documents. */
export function slicesOf(results: { tags: string[]; valueF1: number }[], labels: TagLabels) {
  const slices = new Map<string, { documents: number; total: number }>();
  for (const { tags, valueF1 } of results) {
    for (const tag of normalizeTags(tags)) {
      const { documents = 0, total = 0 } = slices.get(tag) ?? {};
      slices.set(tag, { documents: documents + 1, total: total + valueF1 });
    }
  }
  return [...slices]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([tag, { documents, total }]) => ({
      tag,
      label: tagLabel(tag, labels),
      documents,
      valueF1: total / documents,
    }));
}

/** The fields with the most faulty cells. A document with no answer would drown the others out. */
export function worstFieldsOf(results: { status: string; byField: FieldTotals[] }[]) {
  const fields = new Map<string, FieldTotals>();
  for (const { status, byField } of results) {
    if (status !== "scored") continue;
    for (const totals of byField) {
      const sum = fields.get(totals.field);
      if (sum) for (const verdict of VERDICTS) sum[verdict] += totals[verdict];
      else fields.set(totals.field, { ...totals });
    }
  }
  return [...fields.values()]
    .filter(faultsIn)
    .sort((a, b) => faultsIn(b) - faultsIn(a))
    .slice(0, MAX_FIELDS);
}
