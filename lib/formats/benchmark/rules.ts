import { UserError } from "../../errors";
import { isObject, type Json, type JsonObject } from "../../scoring/json";
import type { Evidence, FieldRule } from "../../scoring/types";
import { checkShape } from "../limits";
import { tidyPlace } from "../places";

function evidenceOf(rule: JsonObject): Json {
  if (rule.evidence !== undefined && rule.evidence !== null) return rule.evidence;
  const value = rule.expected_value ?? null;
  const boxes = Array.isArray(rule.bboxes) ? rule.bboxes.map((box) => (isObject(box) ? { ...box, value } : box)) : [];
  return boxes.length || value === null ? boxes : [{ value }];
}

function readRule(path: Json | undefined, rule: Json, file: string): FieldRule {
  const fault = (what: string) => new UserError("bad_input", `${file}: the rule for ${String(path)} ${what}.`);
  if (typeof path !== "string" || !isObject(rule)) throw fault("must be an object with a field_path");
  const evidence = evidenceOf(rule);
  if (!Array.isArray(evidence)) throw fault("must have a list as its evidence");
  for (const each of evidence) {
    if (!isObject(each) || !tidyPlace(each))
      throw fault("needs evidence with a whole page number and a bbox of four numbers");
    if (typeof each.value === "object") checkShape(each.value, file);
  }
  const result: FieldRule = { field_path: path, evidence: evidence as Evidence[] };
  if (rule.normalizers) result.normalizers = [rule.normalizers].flat().map(String);
  return result;
}

/** Rules come by path, or as a list in which other types of rule are passed over. */
export function readRules(rules: Json | undefined, file: string): FieldRule[] {
  if (rules === undefined || rules === null) return [];
  if (isObject(rules)) return Object.keys(rules).map((path) => readRule(path, rules[path]!, file));
  if (!Array.isArray(rules)) throw new UserError("bad_input", `${file}: the rules must be an object or a list.`);
  return rules.flatMap((rule) =>
    isObject(rule) && (rule.type ?? "extract_field") === "extract_field" ? [readRule(rule.field_path, rule, file)] : [],
  );
}
