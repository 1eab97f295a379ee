// The table in which a schema's fields, and what counts as right in each, are edited together.
import { readTable } from "../../formats/fields/read-table";
import { renamePath } from "../../formats/fields/rename";
import { writeTable, type Options } from "../../formats/fields/write-table";
import { Shape } from "../../formats/predictions/answer/shape";
import { isObject, type Json } from "../../json/value";
import { unwrapSchema, withKeywords, type FieldKeywords } from "../../scoring";
import { listFields, subjectsIn } from "./list-fields";
import { ruleOf } from "./matches";
import { linesOf, rowsOfRules, structureOf, type RuledRow } from "./ruled-rows";
import { withRules } from "./write-rules";

/** `isFixed` if only the rules can be edited here. */
export function fieldTableOf(schema: Json): { rows: RuledRow[]; isFixed: boolean } {
  const fields = listFields(schema).map(ruleOf);
  const structure = readTable(schema);
  if (!structure) return { rows: rowsOfRules(fields), isFixed: true };

  const byField = new Map(fields.map((rule) => [rule.field, rule]));
  const rows = linesOf(structure).flatMap(({ row, field }) => {
    const isInside = ({ field: inner }: { field: string }) =>
      inner.startsWith(`${field}.`) || inner.startsWith(`${field}[`);
    const inner = row.type === "other" ? fields.filter(isInside) : [];
    return [{ ...row, rule: byField.get(field) }, ...rowsOfRules(inner, row.id, field)];
  });
  return { rows, isFixed: false };
}

/** Text is compared as what its field's name says that it is. A new name alone must move no score. */
function keptSubjects(before: Json, after: Json): FieldKeywords[] {
  const shape = Shape.of(after);
  const earlier = new Map(subjectsIn(before).map((each) => [renamePath(each.field, shape), each]));
  return subjectsIn(after).flatMap(({ field, subject, rest }) => {
    const was = earlier.get(field);
    const isMoved = was?.rest === rest && was.subject !== subject;
    return isMoved ? { field, keywords: { "x-subject": was.subject } } : [];
  });
}

/** The schema with the table's fields, and with the rules of those rows that have one. */
export function withFieldTable(schema: Json, rows: RuledRow[], options?: Options): Json {
  const rebuilt = readTable(schema) ? writeTable(schema, structureOf(rows), options) : schema;
  const rules = linesOf(rows).flatMap(({ row, field }) => (row.rule ? { ...row.rule, field } : []));
  const subjects =
    rebuilt === schema || options?.named === "nothing" ? [] : keptSubjects(schema, rebuilt);
  const ruled = withRules(withKeywords(rebuilt, subjects), rules);
  const isUnwrapped = isObject(rebuilt) && unwrapSchema(rebuilt) !== rebuilt && ruled !== rebuilt;
  return isUnwrapped ? { ...rebuilt, schema_definition: ruled } : ruled;
}
