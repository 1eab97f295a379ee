import { UserError } from "../../errors";
import { isObject, type Json, type JsonObject } from "../../json/value";
import type { Evidence, FieldRule } from "../../scoring";
import { checkShape } from "../disk/limits";
import { tidyPlace } from "../parsing/places";
import { readText } from "./document";

function evidenceOf(rule: JsonObject): Json {
  if (rule.evidence !== undefined && rule.evidence !== null) return rule.evidence;
  const value = rule.expected_value ?? null;
  const boxes = Array.isArray(rule.bboxes)
    ? rule.bboxes.map((box) => (isObject(box) ? { ...box, value } : box))
    : [];
  return boxes.length || value === null ? boxes : [{ value }];
}

const readNormalizers = (names: Json, file: string) =>
  [names].flat().map((name) => readText(name, `${file}: a normalizer`));

const fault = (file: string, path: string, what: string) =>
  new UserError("bad_input", `${file}: the rule for ${path} ${what}.`);

function readRule(path: Json | undefined, rule: Json, file: string): FieldRule {
  if (typeof path !== "string" || !isObject(rule))
    throw new UserError(
      "bad_input",
      `${file}: every rule must be an object, and in a list it needs a field_path.`,
    );
  const evidence = evidenceOf(rule);
  if (!Array.isArray(evidence)) throw fault(file, path, "must have a list as its evidence");
  for (let at = 0; at < evidence.length; at++) {
    const each = evidence[at];
    // Some of LlamaIndex's boxes have a fifth number, which its own scorer drops too.
    if (isObject(each) && Array.isArray(each.bbox) && each.bbox.length === 5) each.bbox.pop();
    if (!isObject(each) || !tidyPlace(each))
      throw fault(file, path, "needs evidence with a whole page number and a bbox of four numbers");
    for (const key in each) {
      if (key !== "bbox" && typeof each[key] === "object" && each[key] !== null)
        checkShape(each[key], file);
    }
  }
  const result: FieldRule = { field_path: path, evidence: evidence as Evidence[] };
  if (rule.normalizers) result.normalizers = readNormalizers(rule.normalizers, file);
  return result;
}

/** Rules come by path, or as a list in which other types of rule are passed over. */
export function readRules(rules: Json | undefined, file: string): FieldRule[] {
  if (rules === undefined || rules === null) return [];
  if (isObject(rules)) return Object.keys(rules).map((path) => readRule(path, rules[path]!, file));
  if (!Array.isArray(rules))
    throw new UserError("bad_input", `${file}: the rules must be an object or a list.`);
  return rules
    .filter((rule) => !isObject(rule) || (rule.type ?? "extract_field") === "extract_field")
    .map((rule) => readRule(isObject(rule) ? rule.field_path : undefined, rule, file));
}
