// The rows of a table of fields, with their rules. The browser loads this too.
import { childrenIn, outline, type FieldRow, type FieldType } from "../../formats/fields/rows";
import { keyOfField, type FieldKind, type FieldWithRule, type Match } from "./matches";

export interface RuledRow extends FieldRow {
  /** None for line items or a group, whose fields have the rules. */
  rule?: FieldWithRule;
  /** It lies inside a field that the table cannot take apart, so only its rule can be edited. */
  isInner?: boolean;
}

const USUAL: Partial<Record<FieldType, [FieldKind, Match]>> = {
  text: ["text", "meaning"],
  texts: ["text", "meaning"],
  date: ["text", "meaning"],
  choice: ["text", "meaning"],
  number: ["number", "tolerance"],
  numbers: ["number", "tolerance"],
  integer: ["number", "exact"],
  boolean: ["yes or no", "exact"],
};

/** What holds for a field of this type while its schema says nothing. */
export function usualRule(type: FieldType): FieldWithRule | undefined {
  const [kind, match] = USUAL[type] ?? [];
  return kind && { field: "", kind, match, critical: false };
}

/** Rows for fields that lie inside the field `outer`, or anywhere. Each key is the rest of a path. */
export const rowsOfRules = (rules: FieldWithRule[], parent = "", outer = ""): RuledRow[] =>
  rules.map((rule) => ({
    id: `rule ${keyOfField(rule)}`,
    parent,
    name: rule.field,
    key: rule.field.slice(outer.length),
    type: "other",
    description: "",
    rule,
    isInner: true,
  }));

export const structureOf = (rows: RuledRow[]) => rows.filter(({ isInner }) => !isInner);

/** The outline of the rows, with the inner ones below the field that they lie in. */
export function linesOf(rows: RuledRow[]) {
  const innerOf = childrenIn(rows.filter(({ isInner }) => isInner));
  const inside = (id: string, outer: string, depth: number) =>
    innerOf(id).map((row) => ({ row, depth, field: outer + row.key }));
  return [
    ...inside("", "", 0),
    ...outline(structureOf(rows)).flatMap((line) => [
      line,
      ...(line.row.type === "other" ? inside(line.row.id, line.field, line.depth + 1) : []),
    ]),
  ];
}
