// What LongListBench's own scorer takes as equal, and leaves out of its field F1, as field rules.
// From kaydotai/longlistbench at 629ed97.
import type { JsonObject } from "../../../json/value";
import { REGIONS } from "./regions";

const equivalents = (rule: JsonObject) => ({ "x-equivalents": rule });
const region = equivalents({ only: "code in parentheses", same: REGIONS });

const EQUIVALENTS: Record<string, JsonObject> = {
  vehicle: equivalents({ ignore_start: ["Unit "] }),
  schedule: equivalents({ ignore_start: ["Quarterly ", "Quarter "] }),
  jurisdiction: region,
  state: region,
  policy_state: region,
  loss_state: region,
  fuel_type: equivalents({ only: "code in parentheses", same: [["DI", "Diesel"]] }),
  clause_scope: equivalents({ ignore_start: ["Applies within "], ignore_from: [";"] }),
};

/** These repeat on every record, or only say which kind it is. */
const CONTEXT_FIELDS = [
  ...["record_type", "record_id", "applies_to_record_id", "lob", "policy_number"],
  ...["policy_period", "named_insured"],
];

/** The keywords of a record's fields. Claims that run across pages are scored whole. */
export function rulesFor(isCrossPage: boolean): Record<string, JsonObject> {
  if (isCrossPage) return { ...EQUIVALENTS, unit_number: equivalents({ only: "closing digits" }) };
  const skipped = CONTEXT_FIELDS.map((field) => [field, { evaluation_config: "skip" }]);
  return { ...EQUIVALENTS, ...Object.fromEntries(skipped) };
}
