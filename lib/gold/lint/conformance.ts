import { childField, fieldOfPath, type Segment } from "../../json/path";
import { isObject, type Json } from "../../json/value";
import {
  branchesOfType,
  propertiesOf,
  rootBranches,
  Validator,
  type GoldDocument,
  type Violation,
} from "../../scoring";
import type { Findings } from "./findings";

/**
 * Whether the gold is what the schema describes, but inside a list. That one fault would otherwise
 * show as many.
 */
export function lintWrapping({ schema, gold }: GoldDocument, findings: Findings): boolean {
  const branches = rootBranches(schema);
  const declared = propertiesOf(branches);
  const hasDeclaredKey = (value: Json) =>
    isObject(value) && Object.keys(value).some((key) => declared.has(key));
  if (Array.isArray(gold)) {
    if (branchesOfType(branches, "array").length || !branchesOfType(branches, "object").length)
      return false;
    findings.add(
      "gold wrapped in a list",
      "",
      "The ground truth is a list, but the schema describes an object.",
    );
    return true;
  }
  if (!isObject(gold)) return false;
  const wrapper = Object.entries(gold).find(
    ([key, value]) => !declared.has(key) && Array.isArray(value) && value.some(hasDeclaredKey),
  );
  if (!wrapper) return false;
  const [key, items] = wrapper as [string, Json[]];
  // A wrapper may repeat a heading beside the list, but most of what the schema asks for lies
  // inside.
  const declaredIn = (value: Json) =>
    Object.keys(value ?? {}).filter((each) => declared.has(each)).length;
  if (declaredIn(gold) >= declaredIn(items.find(hasDeclaredKey)!)) return false;
  const message = `The ground truth is wrapped in the list "${key}", which the schema lacks: the schema describes its items.`;
  findings.add("gold wrapped in a list", key, message);
  return true;
}

/** The field of the innermost list item on a path, such as `rows[]` for `rows[3].amount`. */
function itemField(path: string): string {
  const field = fieldOfPath(path);
  return field.includes("[]") ? field.slice(0, field.lastIndexOf("[]") + 2) : "";
}

/**
 * The validator keeps only the first violation of a rule. To count them, each item of an affected
 * list is validated alone.
 */
function countByRule(
  validator: Validator,
  gold: Json,
  violations: Violation[],
): Map<string, number> {
  const fieldByRule = new Map(violations.map(({ rule, path }) => [rule, itemField(path)]));
  const affected = new Set(fieldByRule.values());
  const counts = new Map<string, number>();
  const visit = (value: Json, field: string, segments: Segment[]) => {
    if (typeof segments.at(-1) === "number" && affected.has(field)) {
      const alone = segments.reduceRight<Json>(
        (inner, at) => (typeof at === "number" ? [inner] : { [at]: inner }),
        value,
      );
      for (const { rule } of validator.violations(alone))
        if (fieldByRule.get(rule) === field) counts.set(rule, (counts.get(rule) ?? 0) + 1);
    }
    if (Array.isArray(value)) {
      const inner = [...segments, 0];
      for (const item of value) visit(item, `${field}[]`, inner);
    } else if (isObject(value)) {
      for (const [key, child] of Object.entries(value))
        if (typeof child === "object") visit(child, childField(field, key), [...segments, key]);
    }
  };
  visit(gold, "", []);
  return counts;
}

export function lintConformance({ schema, gold }: GoldDocument, findings: Findings): void {
  const validator = new Validator(schema);
  const violations = validator.violations(gold);
  if (!violations.length) return;
  const counts = countByRule(validator, gold, violations);
  for (const { path, rule, message } of violations)
    findings.add(
      "gold breaks its schema",
      path,
      `The ground truth ${message}.`,
      rule,
      counts.get(rule),
    );
}
