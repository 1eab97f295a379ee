import { isObject, type Json, type JsonObject } from "../../json/value";

/** Keywords whose keys are the author's names, not keywords. */
const NAMED = [
  "properties",
  "patternProperties",
  "$defs",
  "definitions",
  "dependentSchemas",
  "dependentRequired",
  "dependencies",
];
/** Keywords whose values are data. */
const DATA = ["const", "enum", "default", "examples"];

function mapValues(object: JsonObject, change: (value: Json, key: string) => Json): JsonObject {
  return Object.fromEntries(
    Object.entries(object).map(([key, value]) => [key, change(value, key)]),
  );
}

/**
 * A copy with every schema object changed. Unknown keywords are entered too, because a `$ref` may
 * lead into them.
 */
export function mapSchemas(schema: Json, change: (schema: JsonObject) => JsonObject): Json {
  const below = (child: Json) => mapSchemas(child, change);
  if (Array.isArray(schema)) return schema.map(below);
  if (!isObject(schema)) return schema;
  return mapValues(change(schema), (value, keyword) =>
    DATA.includes(keyword)
      ? value
      : NAMED.includes(keyword) && isObject(value)
        ? mapValues(value, below)
        : below(value),
  );
}
