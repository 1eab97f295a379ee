import { isObject, type Json, type JsonObject } from "../../json/value";
import { matcherFor, readConfig } from "../declared/config";
import { reducerOf } from "../declared/equivalents";
import { METRICS } from "../declared/metrics/registry";
import { statedNotation, statedSubject } from "../declared/traits";
import { SchemaError, type RulebookName } from "../types";
import { compilePattern } from "./pattern";
import { followReference, unwrapSchema } from "./resolve";

const SCHEMA_MAPS = ["properties", "patternProperties", "$defs", "definitions", "dependentSchemas"];
const SCHEMA_VALUES = [
  "items",
  "prefixItems",
  "additionalItems",
  "additionalProperties",
  "contains",
  "propertyNames",
  "anyOf",
  "oneOf",
  "allOf",
  "not",
  "if",
  "then",
  "else",
];

/**
 * Every schema object in a schema, with its JSON pointer. A property that happens to be named like
 * a keyword is not mistaken for one.
 */
export function subschemas(root: Json | undefined, start = "#"): [JsonObject, string][] {
  const found: [JsonObject, string][] = [];
  function visit(schema: Json | undefined, pointer: string): void {
    if (Array.isArray(schema)) schema.forEach((item, at) => visit(item, `${pointer}/${at}`));
    if (!isObject(schema)) return;
    found.push([schema, pointer]);
    for (const keyword in schema) {
      const below = schema[keyword];
      if (SCHEMA_VALUES.includes(keyword)) visit(below, `${pointer}/${keyword}`);
      else if (SCHEMA_MAPS.includes(keyword) && isObject(below))
        for (const key in below) visit(below[key], `${pointer}/${keyword}/${key}`);
    }
  }
  visit(root, start);
  return found;
}

function patternsOf({ pattern, patternProperties }: JsonObject): string[] {
  const keys = isObject(patternProperties) ? Object.keys(patternProperties) : [];
  return typeof pattern === "string" ? [pattern, ...keys] : keys;
}

export function uncheckedPatterns(wrapped: Json): { path: string; pattern: string }[] {
  return subschemas(unwrapSchema(wrapped)).flatMap(([schema, path]) =>
    patternsOf(schema)
      .filter((pattern) => !compilePattern(pattern).matches)
      .map((pattern) => ({ path, pattern })),
  );
}

export function declaresMetrics(schema: Json): boolean {
  for (const [each] of subschemas(unwrapSchema(schema)))
    if ("evaluation_config" in each) return true;
  return false;
}

function checkRules(schema: JsonObject): void {
  matcherFor(readConfig(schema.evaluation_config ?? null).filter(({ name }) => METRICS.has(name)));
  statedNotation((keyword) => schema[keyword]);
  statedSubject(schema["x-subject"]);
  if ("x-equivalents" in schema) reducerOf(schema["x-equivalents"]!);
}

/**
 * The faults that would stop a schema from scoring: broken references and patterns, and unknown
 * metrics or rules.
 */
export function schemaFaults(
  wrapped: Json,
  rulebook: RulebookName,
): { path: string; message: string }[] {
  const root = unwrapSchema(wrapped);
  if (!isObject(root)) return [{ path: "#", message: "The schema is not a JSON object." }];
  return subschemas(root).flatMap(([schema, path]) => {
    try {
      if (typeof schema.$ref === "string") followReference(root, schema.$ref);
      for (const pattern of patternsOf(schema)) compilePattern(pattern);
      if (rulebook === "declared") checkRules(schema);
      return [];
    } catch (error) {
      if (error instanceof SchemaError) return [{ path, message: error.message }];
      throw error;
    }
  });
}
