import { UserError } from "../../errors";
import { isObject, type Json, type JsonObject } from "../../json/value";
import { subschemas, unwrapSchema } from "../../scoring";
import { requireJson } from "../parsing/json-text";
import { checkShape } from "../disk/limits";

const TYPES = new Set(["object", "array", "string", "number", "integer", "boolean", "null"]);

/** Where APIs keep a schema. The last three are only steps on the way to one of the first four. */
const WRAPPERS = [
  ...["schema", "json_schema", "input_schema", "parameters"],
  ...["function", "response_format", "format"],
];

const UNIONS = ["allOf", "anyOf", "oneOf"];
const SCHEMA_MAPS = new Set([
  "properties",
  "patternProperties",
  "$defs",
  "definitions",
  "dependentSchemas",
]);
const SUBSCHEMAS = new Set([
  ...UNIONS,
  ...["items", "prefixItems", "additionalItems", "additionalProperties", "contains"],
  ...["propertyNames", "not", "if", "then", "else", "schema_definition"],
]);

/** Whether there is anything to extract. What a `$ref` leads to is left for the scorer to check. */
function declaresFields(schema: Json | undefined): boolean {
  if (!isObject(schema)) return false;
  const { properties, additionalProperties, items, $ref } = schema;
  return (
    (isObject(properties) && Object.keys(properties).length > 0) ||
    isSchema(additionalProperties) ||
    isSchema(items) ||
    typeof $ref === "string" ||
    UNIONS.some((key) => Array.isArray(schema[key]) && schema[key].some(declaresFields))
  );
}

/** The schema of a document whose owner has not yet said what to read from it. */
export const NO_FIELDS: JsonObject = { type: "object", properties: {} };

export const hasNoFields = (schema: Json) => !declaresFields(unwrapSchema(schema));

/** Tells the schema under `items` from an example's field of that name. */
function isSchema(value: Json | undefined): boolean {
  if (!isObject(value)) return false;
  const isTyped = [value.type].flat().some((type) => TYPES.has(String(type).toLowerCase()));
  return isTyped || Array.isArray(value.enum) || declaresFields(value);
}

function unwrap(value: Json | undefined, file: string): JsonObject | undefined {
  // Some tools keep a schema as text, and a list of tools often has just one.
  if (typeof value === "string" && value.trimStart().startsWith("{")) {
    const parsed = requireJson(value, file);
    checkShape(parsed, file);
    return unwrap(parsed, file);
  }
  if (Array.isArray(value) && value.length === 1) return unwrap(value[0], file);
  if (!isObject(value)) return undefined;
  if (declaresFields(unwrapSchema(value))) return value;
  for (const key of WRAPPERS) {
    const inner = unwrap(value[key], file);
    if (inner) return inner;
  }
}

const lowered = (type: Json) =>
  typeof type === "string" && !TYPES.has(type) && TYPES.has(type.toLowerCase())
    ? type.toLowerCase()
    : type;

/** Only keywords are visited: a field named `type`, a default or an example stays as it is. */
function lowerTypes(schema: Json | undefined): void {
  if (Array.isArray(schema)) return schema.forEach(lowerTypes);
  if (!isObject(schema)) return;
  for (const key in schema) {
    const value = schema[key]!;
    if (key === "type") schema.type = Array.isArray(value) ? value.map(lowered) : lowered(value);
    else if (typeof value !== "object") continue;
    else if (SUBSCHEMAS.has(key)) lowerTypes(value);
    else if (SCHEMA_MAPS.has(key) && isObject(value))
      for (const name in value) lowerTypes(value[name]);
  }
}

/** The JSON Schema in what an API was given: out of its wrapper, with its types in lower case. */
export function readSchema(value: Json | undefined, file: string): JsonObject {
  if (value === undefined || value === null)
    throw new UserError(
      "bad_input",
      `${file} has no schema: data_schema must be a JSON Schema object.`,
    );
  checkShape(value, file);
  const schema = unwrap(value, file);
  if (!schema)
    throw new UserError(
      "bad_input",
      `The schema in ${file} declares no field. It must be a JSON Schema with "properties", such as ` +
        '{"type": "object", "properties": {"total": {"type": "number"}}}, and not a template or an example.',
    );
  lowerTypes(schema);
  return schema;
}

/** A sheet's cells have no types of their own, so the schema's must all be real ones. */
export function checkTypes(schema: JsonObject, file: string): JsonObject {
  for (const [{ type = [] }, path] of subschemas(unwrapSchema(schema))) {
    const unknown = [type].flat().find((name) => !TYPES.has(String(name)));
    if (unknown === undefined) continue;
    throw new UserError(
      "bad_input",
      `${file} gives ${path} the type ${JSON.stringify(String(unknown))}, which JSON Schema lacks. Use one of ${[...TYPES].join(", ")}.`,
    );
  }
  return schema;
}
