// A field that was renamed lists its earlier keys, so that what was written under them still counts.
import { stringifyJson, type Json, type JsonObject } from "../../json/value";
import type { Branch } from "../../scoring";

export const FORMERLY = "x-formerly";

export const hasFormerNames = (schema: Json) => stringifyJson(schema).includes(`"${FORMERLY}"`);

const textsIn = (values: (Json | undefined)[]) =>
  values.flat().filter((name) => typeof name === "string");

/** Oldest first. */
export const formerNamesIn = (schema: JsonObject) => textsIn([schema[FORMERLY]]);

export const formerNamesOf = (branches: Branch[]) =>
  textsIn(branches.flatMap((branch) => branch.keyword(FORMERLY)));

/** The present key of each former one among an object's fields. Nothing if there is none. */
export function presentKeys(properties: Map<string, Branch[]>): Map<string, string> | undefined {
  let keys: Map<string, string> | undefined;
  for (const [key, branches] of properties)
    for (const name of formerNamesOf(branches))
      if (!properties.has(name)) (keys ??= new Map()).set(name, key);
  return keys;
}
