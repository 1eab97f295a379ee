import { ExpectedValues } from "../mistakes/expected-values";
import { findFaults, groupFaults, type DocumentFaults } from "../mistakes/faults";
import { explainerOf, type Answer, type GoldDocument, type RulebookName } from "../scoring";
import { faultsOf } from "./field-totals";
import type { ScoredDocument } from "./score-prediction";

/** The faults of a document that has just been scored. One that has none is not gone through. */
export function documentFaults(
  document: GoldDocument,
  answer: Answer | undefined,
  { id, trace, cells, diagnosis }: ScoredDocument,
  rulebook: RulebookName,
): DocumentFaults {
  if (!diagnosis.fields.some(faultsOf)) {
    const fields = diagnosis.fields.map(({ field, correct }): [string, number] => [field, correct]);
    return { id, counts: cells, fields, groups: [] };
  }
  const explain = explainerOf(document, rulebook);
  const { faults, ...sizes } = findFaults(new ExpectedValues(document.gold), answer, (onCell) =>
    explain(answer, trace, onCell),
  );
  return { id, ...sizes, groups: groupFaults(faults).map(({ group }) => group) };
}
