import { countKeys, spoolByContent } from "../../benchmarks/tasks/describe-document";
import { UserError } from "../../errors";
import { hasNoFields, NO_FIELDS, readSchema } from "../../formats/benchmark/schema";
import { renamePath } from "../../formats/fields/rename";
import type { Options } from "../../formats/fields/write-table";
import { requireJson } from "../../formats/parsing/json-text";
import { Shape } from "../../formats/predictions/answer/shape";
import { fieldTableOf, withFieldTable } from "../../gold/rules/field-table";
import { comparisonsIn, listFields } from "../../gold/rules/list-fields";
import type { FieldWithRule } from "../../gold/rules/matches";
import type { RuledRow } from "../../gold/rules/ruled-rows";
import { withRules } from "../../gold/rules/write-rules";
import { sameJson, type Json } from "../../json/value";
import { schemaFaults, type RulebookName } from "../../scoring";
import { jsonBytes, unpackJson } from "../../store/packing";
import { Spool, type SpoolTarget } from "../../store/spool";

interface Input extends SpoolTarget {
  /** None for a kind of document that has never had fields. */
  stored: Uint8Array[] | undefined;
}

const schemaIn = (stored: Input["stored"]) => (stored ? unpackJson<Json>(stored) : NO_FIELDS);

export function spoolSchema(schema: Json, { spoolPath, keyPrefix }: SpoolTarget) {
  const spool = new Spool(spoolPath, keyPrefix);
  return { key: spoolByContent(spool, jsonBytes(schema)), values: spool.list() };
}

export const readFieldTable = (stored: Input["stored"]) => fieldTableOf(schemaIn(stored));

export function setFieldRules(input: Input & { rules: FieldWithRule[] }) {
  return spoolSchema(withRules(schemaIn(input.stored), input.rules), input);
}

interface Replacing extends Input, Options {
  rows?: RuledRow[];
  text?: string;
  rulebook: RulebookName;
}

const namesIn = (schema: Json) =>
  hasNoFields(schema) ? [] : listFields(schema).map(({ field }) => field);

/** With the fields that it gains, loses and renames. */
export function replaceFields(input: Replacing) {
  const { rows, text = "", named, rulebook } = input;
  const before = schemaIn(input.stored);
  const schema = rows
    ? withFieldTable(before, rows, { named })
    : readSchema(requireJson(text, "The schema"), "the box");
  if (hasNoFields(schema)) throw new UserError("bad_input", "Keep at least one field.");
  const [fault] = schemaFaults(schema, rulebook);
  if (fault) throw new UserError("bad_input", `The schema, at ${fault.path}: ${fault.message}`);

  const shape = Shape.of(schema);
  const moves = namesIn(before).map((field) => [field, renamePath(field, shape)] as const);
  const kept = new Set(moves.map(([, field]) => field));
  const comparisons = (each: Json) =>
    Object.fromEntries(comparisonsIn(each).map(([field, how]) => [renamePath(field, shape), how]));
  const after = new Set(namesIn(schema));
  return {
    ...spoolSchema(schema, input),
    schemaKeys: countKeys(schema),
    // Only the table is sure to leave alone all that it does not show.
    scoresAlike:
      !!rows &&
      !rows.some(({ rule }) => rule) &&
      sameJson(comparisons(before), comparisons(schema)),
    gained: [...after].filter((field) => !kept.has(field)),
    lost: moves.flatMap(([from, to]) => (after.has(to) ? [] : from)),
    renamed: moves.filter(([from, to]) => from !== to && after.has(to)),
  };
}

/** Those of a schema's scored fields that an earlier one did not have, under any name. */
export function addedFields({ before, after }: { before: Uint8Array[]; after: Uint8Array[] }) {
  const schema = schemaIn(after);
  const known = new Set(
    namesIn(schemaIn(before)).map((field) => renamePath(field, Shape.of(schema))),
  );
  return listFields(schema).flatMap(({ field, match }) =>
    known.has(field) || match === "skip" ? [] : field,
  );
}
