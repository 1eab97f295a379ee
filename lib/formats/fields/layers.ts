// A field's schema is often wrapped: in a reference, or in a union with null. These see through that.
import { isObject, type Json, type JsonObject } from "../../json/value";
import { followReference, leadsToItself } from "../../scoring";

const UNIONS = ["anyOf", "oneOf", "allOf"];

/** With any of these, a schema says more than the one that it wraps. */
const STRUCTURE = ["$ref", ...UNIONS, "properties", "items", "enum"];

const isNull = (branch: Json) => isObject(branch) && branch.type === "null";

/** A schema and those that it only wraps, outermost first. The last is its core. */
export interface Layers {
  all: JsonObject[];
  core: JsonObject;
}

/** Finds the layers of any part of a schema. A definition that refers to itself is not entered. */
export function layerFinder(root: Json): (schema: JsonObject) => Layers {
  const targets = new Map<string, Json | undefined>();
  function targetOf(reference: string): Json | undefined {
    if (!targets.has(reference))
      targets.set(
        reference,
        leadsToItself(root, reference) ? undefined : followReference(root, reference),
      );
    return targets.get(reference);
  }

  function wrappedBy(schema: JsonObject): Json | undefined {
    const [keyword, ...others] = STRUCTURE.filter((each) => each in schema);
    const value = keyword && !others.length ? schema[keyword] : undefined;
    if (keyword === "$ref" && typeof value === "string") return targetOf(value);
    if (!UNIONS.includes(keyword!) || !Array.isArray(value)) return undefined;
    const branches = value.filter((branch) => !isNull(branch));
    return branches.length === 1 ? branches[0] : undefined;
  }

  return (schema) => {
    const all = [schema];
    for (let inner = wrappedBy(schema); isObject(inner); inner = wrappedBy(inner)) all.push(inner);
    return { all, core: all.at(-1)! };
  };
}

export type LayersOf = ReturnType<typeof layerFinder>;

export const isUnion = (schema: JsonObject) => ["$ref", ...UNIONS].some((each) => each in schema);

/** The outermost text under a keyword. */
export const textIn = ({ all }: Layers, keyword: string) =>
  all.map((layer) => layer[keyword]).find((value) => typeof value === "string");

export const without = (schema: JsonObject, keywords: string[]): JsonObject =>
  Object.fromEntries(Object.entries(schema).filter(([keyword]) => !keywords.includes(keyword)));

/**
 * The layers around another core, less some keywords. A definition is copied into its reference's
 * place, since other fields may share it.
 */
export function rewrap({ all }: Layers, core: JsonObject, dropped: string[] = []): JsonObject {
  return all.slice(0, -1).reduceRight((inner, layer) => {
    const outer = without(layer, dropped);
    if ("$ref" in outer) return { ...inner, ...without(outer, ["$ref"]) };
    const union = UNIONS.find((each) => each in outer)!;
    const branches = (outer[union] as Json[]).map((branch) => (isNull(branch) ? branch : inner));
    return { ...outer, [union]: branches };
  }, core);
}
