import { childField } from "../../json/path";
import { isObject, type Json, type JsonObject } from "../../json/value";
import {
  branchesOfType,
  isSkipped,
  propertiesOf,
  rootBranches,
  scalarMetrics,
  type Branch,
  type DeclaredMetric,
} from "../../scoring";
import type { FieldKind, FieldWithRule, Match, Rule } from "./matches";

export const MAX_FIELDS = 5000;

export interface SchemaField extends FieldWithRule {
  /** Its match or its weight is written in the schema, and is not the default. */
  isStated: boolean;
  /** Its `x-equivalents` whole, of which a rule sets only a part. */
  equivalents?: JsonObject;
}

const MATCH_OF: Record<string, Match> = {
  string_exact: "exact",
  number_exact: "exact",
  integer_exact: "exact",
  boolean_exact: "exact",
  string_case_insensitive: "case",
  string_semantic: "meaning",
  string_llm: "meaning",
  number_tolerance: "tolerance",
};

const KINDS: Record<string, [FieldKind, Match]> = {
  number: ["number", "tolerance"],
  integer: ["number", "exact"],
  boolean: ["yes or no", "exact"],
};

const isFilled = (branch: Branch) => branch.types.some((type) => type !== "null");

function ruleOf(branch: Branch, inherited: DeclaredMetric[] | undefined) {
  const type = branch.types.find((each) => each !== "null");
  const [kind, usual] = KINDS[type ?? ""] ?? (["text", "meaning"] as const);
  const metrics = scalarMetrics(branch) ?? inherited;
  const stated = metrics?.length === 1 ? MATCH_OF[metrics[0]!.name] : undefined;
  const match = isSkipped(branch) ? "skip" : metrics ? stated : usual;
  const critical = branch.keyword("x-critical")[0] === true;
  const tolerance = metrics?.[0]!.params.tolerance;
  const [written] = branch.keyword("x-equivalents");
  const equivalents = isObject(written) ? written : undefined;
  const conventions = {
    dateOrder: branch.keyword("x-date-order")[0],
    decimalMark: branch.keyword("x-decimal-mark")[0],
    same: equivalents?.same,
    ignoreStart: equivalents?.ignore_start,
    ignoreEnd: equivalents?.ignore_end,
  } as Partial<Rule>;
  return {
    kind,
    match,
    tolerance: match === "tolerance" && tolerance !== undefined ? Number(tolerance) : undefined,
    critical,
    ...conventions,
    equivalents,
    isStated: !!metrics || match === "skip" || critical,
  };
}

/** A schema's leaves, in its order, under the names that the scorer gives them. */
export function listFields(schema: Json): SchemaField[] {
  const fields: SchemaField[] = [];
  function visit(branches: Branch[], field: string, inherited?: DeclaredMetric[]) {
    if (fields.length >= MAX_FIELDS || branches.some((branch) => branch.recursive)) return;
    const lists = branchesOfType(branches, "array");
    const objects = branchesOfType(branches, "object");
    const [outer] = [...lists, ...objects];
    if (!outer) {
      const branch = branches.find(isFilled) ?? branches[0]!;
      return void fields.push({ field, ...ruleOf(branch, inherited) });
    }
    if (isSkipped(outer)) return;
    const metrics = scalarMetrics(outer) ?? inherited;
    if (lists.length) {
      const items = lists.flatMap((list) => list.items());
      return visit(items, `${field}[]`, metrics);
    }
    for (const [key, below] of propertiesOf(branches)) visit(below, childField(field, key));
    const values = objects
      .filter((object) => object.keyword("additionalProperties").some(isObject))
      .flatMap((map) => map.additionalProperties());
    if (values.length) visit(values, childField(field, "*"), metrics);
  }
  visit(rootBranches(schema), "");
  return fields;
}
