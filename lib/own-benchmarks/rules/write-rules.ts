import { mapSchemas } from "../../extractors/public-schema";
import { isObject, own, type Json, type JsonObject } from "../../json/value";
import { followReference, unwrapSchema } from "../../scoring";
import { listFields, type Step } from "./list-fields";
import { DEFAULT_TOLERANCE, keyOfField, type FieldWithRule } from "./matches";

const ANNOTATIONS = ["title", "description", "default", "evaluation_config", "x-critical"];

function referencesIn(schema: Json): string[] {
  const found: string[] = [];
  mapSchemas(schema, (each) => (typeof each.$ref === "string" && found.push(each.$ref), each));
  return found;
}

function leadsToItself(root: Json, reference: string): boolean {
  const reached = new Set(referencesIn(followReference(root, reference)));
  for (const each of reached)
    for (const next of referencesIn(followReference(root, each))) reached.add(next);
  return reached.has(reference);
}

/**
 * A copy in which no two fields share a definition, so that a rule for the billing address is not
 * one for the shipping address too. A recursive definition stays, since its depth decides the
 * cells.
 */
function inlined(root: Json): Json {
  const references = [...new Set(referencesIn(root))];
  const plain = new Set(references.filter((reference) => !leadsToItself(root, reference)));
  function expand(schema: JsonObject): JsonObject {
    const { $ref, ...beside } = schema;
    if (typeof $ref !== "string" || !plain.has($ref)) return schema;
    const target = followReference(root, $ref);
    const isAnnotated = Object.keys(beside).every((key) => ANNOTATIONS.includes(key));
    if (isObject(target) && isAnnotated) return expand({ ...target, ...beside });
    return { ...beside, allOf: [target, ...(Array.isArray(beside.allOf) ? beside.allOf : [])] };
  }
  return mapSchemas(root, expand);
}

function writeAt(root: Json, schema: Json | undefined, steps: Step[], keywords: JsonObject): void {
  if (!isObject(schema)) return;
  const [step, ...rest] = steps;
  // Here the keywords are outermost, and so override any in a union's branches.
  if (step === undefined) return void Object.assign(schema, keywords);
  if (typeof step !== "string") {
    if (step.keyword === "items" && schema.type && [schema.type].flat().includes("array"))
      schema.items ??= {};
    writeAt(root, schema[step.keyword], rest, keywords);
  } else if (isObject(schema.properties)) {
    writeAt(root, own(schema.properties, step), rest, keywords);
  }
  const branches = [schema.allOf, schema.anyOf, schema.oneOf].filter(Array.isArray).flat();
  if (typeof schema.$ref === "string") branches.push(followReference(root, schema.$ref));
  for (const branch of branches) writeAt(root, branch, steps, keywords);
}

function configOf({ match, kind, tolerance = DEFAULT_TOLERANCE }: FieldWithRule): Json {
  if (match === "tolerance") return { metric_id: "number_tolerance", params: { tolerance } };
  if (match === "exact")
    return { text: "string_exact", number: "number_exact", "yes or no": "boolean_exact" }[kind];
  return { case: "string_case_insensitive", meaning: "string_semantic", skip: "skip" }[match!];
}

/** The schema with the rules written into its fields; the same object if it has none of them. */
export function withRules(
  schema: Json,
  rules: FieldWithRule[],
  { keepsStated = false } = {},
): Json {
  const byKey = new Map(rules.map((rule) => [keyOfField(rule), rule]));
  const fields = listFields(schema).filter(
    (field) => byKey.has(keyOfField(field)) && !(keepsStated && field.isStated),
  );
  if (!fields.length) return schema;
  const root = inlined(unwrapSchema(schema));
  for (const field of fields) {
    const rule = byKey.get(keyOfField(field))!;
    writeAt(root, root, field.steps, {
      ...(rule.match && { evaluation_config: configOf(rule) }),
      ...(rule.critical !== field.critical && { "x-critical": rule.critical }),
    });
  }
  return root;
}
