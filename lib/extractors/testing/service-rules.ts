// What each service's documentation says it refuses in a schema. It is written apart from the
// dialects, so that each checks the other.
import { listAt, objectAt } from "../../formats/predictions/loose";
import { isObject, type Json, type JsonObject } from "../../json/value";

interface Place {
  schema: JsonObject;
  /** The property's name. None for the root, an item or a branch. */
  name?: string;
  isItem: boolean;
  /** Objects above it, the root included. */
  depth: number;
}

function* placesIn(schema: Json | undefined, place: Omit<Place, "schema">): Iterable<Place> {
  if (!isObject(schema)) return;
  yield { schema, ...place };
  const { depth } = place;
  for (const [name, child] of Object.entries(objectAt(schema.properties)))
    yield* placesIn(child, { name, isItem: false, depth: depth + 1 });
  yield* placesIn(schema.items, { isItem: true, depth });
  for (const branch of listAt(schema.anyOf)) yield* placesIn(branch, { isItem: false, depth });
}

const PRIMITIVES = ["string", "number", "integer", "boolean"];
const CORE = ["type", "description", "properties", "items", "required", "enum"];

const typesOf = ({ type = [] }: JsonObject) => [type].flat() as string[];

function strayKeyword(schema: JsonObject, allowed: string[]) {
  const stray = Object.keys(schema).find((keyword) => !allowed.includes(keyword));
  return stray && `${stray} is not supported`;
}

type Rule = (place: Place) => string | false | undefined;

const RULES: Record<string, Rule> = {
  llamaextract: ({ schema, depth }) =>
    strayKeyword(schema, [...CORE, "anyOf", "title"]) ||
    (depth > 7 && "more than 7 levels") ||
    (Array.isArray(schema.type) && "nullable fields use anyOf") ||
    (schema.enum !== undefined && !schema.type && "an enum needs a type") ||
    (listAt(schema.enum).includes(null) && "null is no member of an enum") ||
    (listAt(schema.anyOf).some((each) => objectAt(each).type === "array") && "a nullable array"),
  reducto: () => false,
  extend({ schema, name, isItem, depth }) {
    const types = typesOf(schema);
    const isPrimitive = types.some((type) => PRIMITIVES.includes(type));
    const members = listAt(schema.enum);
    return (
      strayKeyword(schema, CORE) ||
      (name === "id" && "id is reserved") ||
      (name !== undefined && !/^[A-Za-z0-9_-]+$/.test(name) && `${name} is no property key`) ||
      (types.includes("object") && depth > 5 && "more than 5 levels") ||
      (types.filter((type) => type !== "null").length !== 1 && "one type is needed") ||
      (types.includes("null") !== (isPrimitive && !isItem) &&
        "only primitive fields are nullable") ||
      (isItem &&
        (types.includes("array") || members.length > 0) &&
        "items are objects or primitives") ||
      (members.length > 0 && !members.includes(null) && "an enum must hold null") ||
      (members.some((each) => each !== null && typeof each !== "string") && "enums hold strings")
    );
  },
  landingai: ({ schema }) =>
    strayKeyword(schema, [...CORE, "format"]) ||
    (listAt(schema.enum).some((each) => typeof each !== "string") && "enums hold strings"),
  "mistral-ocr": ({ schema }) =>
    strayKeyword(schema, [...CORE, "anyOf", "additionalProperties"]) ||
    (schema.type === "object" &&
      (schema.additionalProperties !== false ||
        listAt(schema.required).length !== Object.keys(objectAt(schema.properties)).length) &&
      "a strict object is closed, and requires every property"),
  datalab: ({ schema }) => Array.isArray(schema.type) && "a list of types",
};

/** Why a service would refuse a schema, if it would. */
export function schemaFault(service: string, schema: Json | undefined): string | undefined {
  if (objectAt(schema).type !== "object") return "the schema's root must be an object";
  for (const place of placesIn(schema, { isItem: false, depth: 0 })) {
    const fault = RULES[service]!(place);
    if (fault) return `Invalid schema: ${fault}`;
  }
  return undefined;
}
