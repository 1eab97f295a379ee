import { childField } from "../../json/path";
import { isObject, stringifyJson, type Json, type JsonObject } from "../../json/value";
import {
  branchesOfType,
  descriptionOf,
  isSkipped,
  notationOf,
  propertiesOf,
  rootBranches,
  scalarMetrics,
  subjectOfBranch,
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

interface Leaf {
  field: string;
  branch: Branch;
  inherited: DeclaredMetric[] | undefined;
  /** The list that it is an item of, and the notation that holds around it. */
  list: Branch | undefined;
  notation: Notation;
}

type Notation = ReturnType<typeof notationOf>;

function leavesOf(schema: Json): Leaf[] {
  const fields: Leaf[] = [];
  function visit(
    branches: Branch[],
    field: string,
    around: Partial<Leaf> & Pick<Leaf, "notation">,
  ) {
    const { inherited, list } = around;
    if (fields.length >= MAX_FIELDS || branches.some((branch) => branch.recursive)) return;
    const lists = branchesOfType(branches, "array");
    const objects = branchesOfType(branches, "object");
    const [outer] = [...lists, ...objects];
    if (!outer) {
      const branch = branches.find(isFilled) ?? branches[0]!;
      return void fields.push({ field, branch, inherited, list, notation: around.notation });
    }
    if (isSkipped(outer)) return;
    const metrics = scalarMetrics(outer) ?? inherited;
    const notation = notationOf(outer, around.notation);
    if (lists.length) {
      const items = lists.flatMap((list) => list.items());
      return visit(items, `${field}[]`, { inherited: metrics, list: outer, notation });
    }
    for (const [key, below] of propertiesOf(branches))
      visit(below, childField(field, key), { notation });
    const values = objects
      .filter((object) => object.keyword("additionalProperties").some(isObject))
      .flatMap((map) => map.additionalProperties());
    if (values.length) visit(values, childField(field, "*"), { inherited: metrics, notation });
  }
  visit(rootBranches(schema), "", { notation: {} });
  return fields;
}

/** A schema's leaves, in its order, under the names that the scorer gives them. */
export const listFields = (schema: Json): SchemaField[] =>
  leavesOf(schema).map(({ field, branch, inherited }) => ({ field, ...ruleOf(branch, inherited) }));

const subjectIn = ({ field, branch, list }: Leaf) =>
  (branch.types.includes("string") &&
    subjectOfBranch(branch, field, list && descriptionOf(list))) ||
  "none";

/** What each leaf is taken to hold, by its name, and all else that has a say in that. */
export const subjectsIn = (schema: Json) =>
  leavesOf(schema).map((leaf) => {
    const said = ["description", "format"].map((keyword) => leaf.branch.keyword(keyword));
    const rest = stringifyJson([said, leaf.branch.types, leaf.list?.keyword("description")]);
    return { field: leaf.field, subject: subjectIn(leaf), rest };
  });

/** Each leaf with what decides how it is compared, in which its name and description have a say. */
export const comparisonsIn = (schema: Json) =>
  leavesOf(schema).map((leaf) => {
    const { field, branch, inherited, notation } = leaf;
    const form = [branch.types, branch.keyword("format"), branch.keyword("enum")];
    const how = [ruleOf(branch, inherited), form, subjectIn(leaf), notationOf(branch, notation)];
    return [field, stringifyJson(how)] as const;
  });
