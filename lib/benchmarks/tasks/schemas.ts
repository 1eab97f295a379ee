// Any account can bring a schema, and its size and references decide how long these take.
import { digestOf } from "../../digest";
import { publicSchema } from "../../extractors/public-schema";
import { readTable } from "../../formats/fields/read-table";
import { listFields } from "../../gold/rules/list-fields";
import type { FieldWithRule } from "../../gold/rules/matches";
import { indentedJson } from "../../json/indent";
import { stringifyJson, type Json } from "../../json/value";
import { branchesOfType, propertiesOf, rootBranches } from "../../scoring";
import { unpackJson } from "../../store/packing";

const MAX_SHOWN_LENGTH = 500_000;

export const exportSchemas = (schemas: Uint8Array[][]) =>
  schemas.map((stored) => stringifyJson(publicSchema(unpackJson<Json>(stored))));

/** Indented for a page, and cut short if it is too long for one. */
export function showSchema({ stored, withRules }: { stored: Uint8Array[]; withRules: boolean }) {
  const declared = unpackJson<Json>(stored);
  const schema = withRules ? declared : publicSchema(declared);
  const text = indentedJson(schema);
  return { text: text.slice(0, MAX_SHOWN_LENGTH), isCut: text.length > MAX_SHOWN_LENGTH };
}

/** An answer with each of the schema's outermost fields left empty. */
function blankOutput(stored: Uint8Array[]): Json {
  const fields = [...propertiesOf(rootBranches(unpackJson<Json>(stored)))];
  return Object.fromEntries(
    fields.map(([key, branches]) => [key, branchesOfType(branches, "array").length ? [] : null]),
  );
}

export const listSchemaFields = (schemas: Uint8Array[][]): FieldWithRule[][] =>
  schemas.map((schema) => listFields(unpackJson<Json>(schema)));

export const blankOutputs = (schemas: Uint8Array[][]) => schemas.map(blankOutput);

/** Schemas that make the same table of fields have the same `table`. It is empty if they make none. */
export const outlineSchemas = (schemas: Uint8Array[][]) =>
  schemas.map((stored) => {
    const schema = unpackJson<Json>(stored);
    const rows = readTable(schema);
    const scored = listFields(schema).filter(({ match }) => match !== "skip").length;
    return { table: rows ? digestOf([JSON.stringify(rows)]) : "", scored };
  });
