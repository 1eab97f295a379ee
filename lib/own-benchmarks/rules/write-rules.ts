import type { Json } from "../../json/value";
import { withKeywords } from "../../scoring";
import { listFields } from "./list-fields";
import { DEFAULT_TOLERANCE, keyOfField, type FieldWithRule } from "./matches";

function configOf({ match, kind, tolerance = DEFAULT_TOLERANCE }: FieldWithRule): Json {
  if (match === "tolerance") return { metric_id: "number_tolerance", params: { tolerance } };
  if (match === "exact")
    return { text: "string_exact", number: "number_exact", "yes or no": "boolean_exact" }[kind];
  return { case: "string_case_insensitive", meaning: "string_semantic", skip: "skip" }[match!];
}

/** The schema with the rules written into its fields; the same object if it has none of them. */
export function withRules(
  schema: Json,
  rules: FieldWithRule[],
  { keepsStated = false } = {},
): Json {
  const byKey = new Map(rules.map((rule) => [keyOfField(rule), rule]));
  const fields = listFields(schema).filter(
    (field) => byKey.has(keyOfField(field)) && !(keepsStated && field.isStated),
  );
  const edits = fields.map((field) => {
    const rule = byKey.get(keyOfField(field))!;
    const keywords = {
      ...(rule.match && { evaluation_config: configOf(rule) }),
      ...(rule.critical !== field.critical && { "x-critical": rule.critical }),
    };
    return { field: field.field, keywords };
  });
  return withKeywords(schema, edits);
}
