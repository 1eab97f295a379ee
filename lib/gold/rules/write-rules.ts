import type { Json, JsonObject } from "../../json/value";
import { withKeywords } from "../../scoring";
import { listFields, type SchemaField } from "./list-fields";
import { keyOfField, ruleOf, type FieldWithRule } from "./matches";

function configOf({ match, kind, tolerance }: FieldWithRule): Json {
  if (match === "tolerance" && tolerance === undefined) return "number_tolerance";
  if (match === "tolerance")
    return { metric_id: "number_tolerance", params: { tolerance: tolerance! } };
  if (match === "exact")
    return { text: "string_exact", number: "number_exact", "yes or no": "boolean_exact" }[kind];
  return { case: "string_case_insensitive", meaning: "string_semantic", skip: "skip" }[match!];
}

function equivalentsOf({ same, ignoreStart, ignoreEnd }: FieldWithRule, earlier: JsonObject = {}) {
  const all = { ...earlier, same, ignore_start: ignoreStart, ignore_end: ignoreEnd };
  const stated = Object.entries(all).filter(([, value]) => [value].flat().some(Boolean));
  return stated.length ? (Object.fromEntries(stated) as JsonObject) : undefined;
}

/** The schema with the rules written into its fields; the same object if it has none of them. */
export function withRules(schema: Json, rules: FieldWithRule[]): Json {
  const byKey = new Map(rules.map((rule) => [keyOfField(rule), rule]));
  const fields = listFields(schema).filter((field) => byKey.has(keyOfField(field)));
  const edits = fields.map((field) => {
    const rule = byKey.get(keyOfField(field))!;
    const keywords = {
      ...(rule.match && { evaluation_config: configOf(rule) }),
      ...(rule.critical !== field.critical && { "x-critical": rule.critical }),
      "x-date-order": rule.dateOrder,
      "x-decimal-mark": rule.decimalMark,
      "x-equivalents": equivalentsOf(rule, field.equivalents),
    };
    return { field: field.field, keywords };
  });
  return withKeywords(schema, edits);
}

/**
 * A new document's schema with the rules of a benchmark's fields. A match that it states itself
 * stays, but a field has one order of day and month, and one decimal mark, in every document.
 */
export function inheritRules(schema: Json, present: SchemaField[]): Json {
  if (!present.length) return schema;
  const byKey = new Map(present.map((field) => [keyOfField(field), field]));
  const rules = listFields(schema).flatMap((own) => {
    const other = byKey.get(keyOfField(own));
    if (!other) return [];
    const rule = ruleOf({
      ...(other.isStated && !own.isStated ? other : own),
      dateOrder: other.dateOrder ?? own.dateOrder,
      decimalMark: other.decimalMark ?? own.decimalMark,
      same: own.same ?? other.same,
      ignoreStart: own.ignoreStart ?? other.ignoreStart,
      ignoreEnd: own.ignoreEnd ?? other.ignoreEnd,
    });
    return JSON.stringify(rule) === JSON.stringify(ruleOf(own)) ? [] : rule;
  });
  return withRules(schema, rules);
}
