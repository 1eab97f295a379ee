import { childField, setKey } from "../../json/path";
import { isObject, type Json, type JsonObject } from "../../json/value";
import { mapSchemas } from "./map";
import { followReference, textOf, unwrapSchema } from "./resolve";

/** The keywords that say how a field is scored. No extractor sees them. */
export const SCORING_KEYWORDS = [
  "evaluation_config",
  "x-critical",
  "x-date-order",
  "x-decimal-mark",
  "x-equivalents",
  "x-formerly",
  "x-subject",
];
const ANNOTATIONS = ["title", "description", "default", ...SCORING_KEYWORDS];
const DEFINITION = /^#\/(?:\$defs|definitions)\//;

export interface FieldKeywords {
  /** As the scorer names it, such as `lines[].amount`. It may be a whole list or object. */
  field: string;
  /** A keyword that is undefined is taken out. */
  keywords: Record<string, Json | undefined>;
}

function referencesIn(schema: Json): string[] {
  const found: string[] = [];
  mapSchemas(schema, (each) => (typeof each.$ref === "string" && found.push(each.$ref), each));
  return found;
}

export function leadsToItself(root: Json, reference: string): boolean {
  const reached = new Set(referencesIn(followReference(root, reference)));
  for (const each of reached)
    for (const next of referencesIn(followReference(root, each))) reached.add(next);
  return reached.has(reference);
}

/** A schema with the target of its reference in the reference's place. */
function inline(schema: JsonObject, target: Json): JsonObject {
  const beside = { ...schema };
  delete beside.$ref;
  const isAnnotated = Object.keys(beside).every((key) => ANNOTATIONS.includes(key));
  if (isObject(target) && isAnnotated) return { ...target, ...beside };
  return { ...beside, allOf: [target, ...(Array.isArray(beside.allOf) ? beside.allOf : [])] };
}

const branchesOf = ({ allOf, anyOf, oneOf }: JsonObject): Json[] =>
  [allOf, anyOf, oneOf].filter(Array.isArray).flat();

/**
 * Writes into a copy of a schema. A definition that several fields share is copied into each that
 * is written to, so that a rule for the billing address is not one for the shipping address too. A
 * definition that refers to itself stays, and its rules hold at every depth.
 */
class Writer {
  readonly root: Json;
  wrote = false;
  private readonly edits: Map<string, FieldKeywords["keywords"]>;
  /** The lists and objects that have a field to write to inside them. */
  private readonly outer = new Set([""]);
  private readonly isPlain = new Map<string, boolean>();

  constructor(
    private readonly original: Json,
    edits: FieldKeywords[],
  ) {
    this.edits = new Map();
    for (const { field, keywords } of edits) {
      this.edits.set(field, { ...this.edits.get(field), ...keywords });
      for (const { index } of field.matchAll(/\.|\[]/g)) this.outer.add(field.slice(0, index));
    }
    this.root = this.copy(original);
  }

  write(schema: Json | undefined, field: string): void {
    const keywords = this.edits.get(field);
    if (!isObject(schema)) return;
    if (keywords) this.set(schema, keywords);
    if (this.outer.has(field)) this.writeBelow(schema, field, new Set());
  }

  /** A reference to another field is filled in at once, since that field may be written to. */
  private copy(schema: Json): Json {
    const fill = (each: JsonObject): JsonObject => {
      const target = DEFINITION.test(textOf(each.$ref ?? "")) ? undefined : this.plainTarget(each);
      return target === undefined ? each : fill(inline(each, target));
    };
    return mapSchemas(schema, fill);
  }

  private plainTarget({ $ref }: JsonObject): Json | undefined {
    if (typeof $ref !== "string") return undefined;
    if (!this.isPlain.has($ref)) this.isPlain.set($ref, !leadsToItself(this.original, $ref));
    return this.isPlain.get($ref) ? followReference(this.original, $ref) : undefined;
  }

  private unshare(schema: JsonObject): void {
    for (let target; (target = this.plainTarget(schema)) !== undefined;) {
      const filled = inline(schema, this.copy(target));
      delete schema.$ref;
      for (const [key, value] of Object.entries(filled)) setKey(schema, key, value);
    }
  }

  /** Here the keywords are outermost, and so override any in a union's branches. */
  private set(schema: JsonObject, keywords: FieldKeywords["keywords"]): void {
    for (const [keyword, value] of Object.entries(keywords)) {
      if (value === undefined) this.remove(schema, keyword);
      else schema[keyword] = value;
    }
    this.wrote = true;
  }

  private remove(schema: Json, keyword: string): void {
    if (!isObject(schema)) return;
    const target = this.plainTarget(schema);
    if (isObject(target) && keyword in target) this.unshare(schema);
    delete schema[keyword];
    for (const branch of branchesOf(schema)) this.remove(branch, keyword);
  }

  private writeBelow(schema: Json, field: string, seen: Set<Json>): void {
    if (!isObject(schema) || seen.has(schema)) return;
    seen.add(schema);
    this.unshare(schema);
    if (this.edits.has(`${field}[]`) && [schema.type].flat().includes("array")) schema.items ??= {};
    for (const item of [schema.items, schema.prefixItems].flat()) this.write(item, `${field}[]`);
    if (isObject(schema.properties))
      for (const [key, child] of Object.entries(schema.properties))
        this.write(child, childField(field, key));
    this.write(schema.additionalProperties, childField(field, "*"));
    for (const branch of branchesOf(schema)) this.writeBelow(branch, field, seen);
    if (typeof schema.$ref === "string")
      this.writeBelow(followReference(this.root, schema.$ref), field, seen);
  }
}

/** The schema, unwrapped, with keywords on some of its fields. The same object if it has none. */
export function withKeywords(schema: Json, edits: FieldKeywords[]): Json {
  if (!edits.length) return schema;
  const writer = new Writer(unwrapSchema(schema), edits);
  writer.write(writer.root, "");
  return writer.wrote ? writer.root : schema;
}
