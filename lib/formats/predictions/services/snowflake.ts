import { isObject, type Json, type JsonObject } from "../../../json/value";
import { objectAt, stated } from "../loose";
import { Citations, eachMirrored } from "./citing";
import type { Service } from "./service";

/** `AI_EXTRACT` gives a table as a list for each column. */
function isTable(value: Json): value is Record<string, Json[]> {
  const columns = Object.values(objectAt(value));
  return columns.length > 0 && columns.every(Array.isArray);
}

function rowsOf(table: Record<string, Json[]>): JsonObject[] {
  const rows: [string, Json][][] = [];
  for (const [name, cells] of Object.entries(table))
    for (const [at, cell] of cells.entries()) (rows[at] ??= []).push([name, cell]);
  return rows.map((row) => Object.fromEntries(row));
}

export const snowflake: Service = {
  name: "Snowflake AI_EXTRACT",
  // With neither scores nor a table it is an ordinary wrapper, and is read as one.
  recognises: (result) =>
    isObject(result.response) &&
    ("scores" in objectAt(result.scoring) ||
      ("error" in result &&
        Object.keys(result).length === 2 &&
        Object.values(result.response).some(isTable))),
  read({ response, scoring, error }, schema) {
    const output = Object.fromEntries(
      Object.entries(objectAt(response)).map(([key, value]) => [
        key,
        isTable(value) && schema.child(key)?.allows("array") ? rowsOf(value) : value,
      ]),
    );
    const citations = new Citations();
    eachMirrored(output, objectAt(scoring).scores, (path, leaf) =>
      citations.add(path, [], leaf.score),
    );
    return { output, citations: citations.list, error: stated(error) };
  },
};
