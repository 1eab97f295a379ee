import { isObject, type Json, type JsonObject } from "../../json/value";
import { rootBranches, type Branch } from "../../scoring";

const NULL = { type: "null" };

function whole<T>(parts: (T | undefined)[]): T[] | undefined {
  return parts.includes(undefined) ? undefined : (parts as T[]);
}

function strictType(branch: Branch, type: string): JsonObject | undefined {
  if (type === "null") return NULL;
  if (type === "array") {
    const items = strictUnion(branch.items(), false);
    return items && { type, items };
  }
  if (type !== "object") {
    const values = (branch.keyword("enum")[0] ?? branch.keyword("const")) as Json[];
    const fitting = [values]
      .flat()
      .filter((value) => typeof value === (type === "integer" ? "number" : type));
    return fitting.length ? { type, enum: fitting } : { type };
  }
  const names = branch.propertyNames;
  const isMap =
    branch.keyword("additionalProperties").some(isObject) ||
    branch.keyword("patternProperties").length;
  if (!names.length || isMap) return undefined;
  const children = whole(
    names.map((name) => strictUnion(branch.property(name), !branch.required.includes(name))),
  );
  if (!children) return undefined;
  const properties = Object.fromEntries(names.map((name, at) => [name, children[at]!]));
  return { type, properties, required: names, additionalProperties: false };
}

function strictUnion(branches: Branch[], optional: boolean): JsonObject | undefined {
  if (branches.some((branch) => branch.recursive || !branch.types.length)) return undefined;
  const forms = whole(
    branches.flatMap((branch) =>
      [...new Set(branch.types)].map((type) => strictType(branch, type)),
    ),
  );
  if (!forms) return undefined;
  const anyOf = [...new Set(optional ? [...forms, NULL] : forms)];
  return anyOf.length === 1 ? anyOf[0] : { anyOf };
}

/**
 * The schema's shape in the subset that OpenAI's strict mode and Anthropic take: objects are
 * closed, and every property is required, so an optional one becomes nullable. Descriptions and
 * constraints reach the model in the prompt. Undefined if the schema has a map, a value of any
 * type, or a cycle.
 */
export function strictSchema(schema: Json): JsonObject | undefined {
  return strictUnion(rootBranches(schema), false);
}
