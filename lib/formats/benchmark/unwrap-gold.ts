import { isObject, own, sameJson, type Json, type JsonObject } from "../../json/value";
import { branchesOfType, rootBranches, SchemaError, type Branch } from "../../scoring";

interface Unwrapped {
  gold: JsonObject;
  /** Where the fields were found, such as `events[0]`. */
  from: string;
}

/** The keys of a schema that describes just an object with named fields. */
function declaredKeys(schema: Json): Set<string> | undefined {
  let branches: Branch[];
  try {
    branches = rootBranches(schema);
  } catch (error) {
    // A broken schema is reported by those who check it.
    if (error instanceof SchemaError) return undefined;
    throw error;
  }
  const takesAnyKey = branches.some((each) => each.keyword("additionalProperties").some(isObject));
  if (takesAnyKey || branchesOfType(branches, "array").length) return undefined;
  return new Set(branches.flatMap((branch) => branch.propertyNames));
}

/**
 * Takes gold out of a wrapper that its schema lacks, where that can neither lose nor change a
 * value: the one undeclared key holds one object, alone or in a list, with nothing but the schema's
 * own keys, more of them than lie outside it, and none that contradicts those.
 */
export function unwrapGold(gold: Json, schema: Json): Unwrapped | undefined {
  if (typeof gold !== "object" || gold === null) return undefined;
  // Nearly all gold is as its schema describes it, which shows without resolving the schema.
  const plain = isObject(schema) && schema.properties;
  if (isObject(plain) && Object.keys(gold).every((key) => Object.hasOwn(plain, key)))
    return undefined;
  const declared = declaredKeys(schema);
  if (!declared) return undefined;
  const outer = Array.isArray(gold) ? { "": gold } : gold;
  const [wrapper, another] = Object.keys(outer).filter((key) => !declared.has(key));
  if (wrapper === undefined || another !== undefined) return undefined;

  const { [wrapper]: content, ...beside } = outer;
  const inner = Array.isArray(content) && content.length === 1 ? content[0] : content;
  if (!isObject(inner)) return undefined;
  const keys = Object.keys(inner);
  const fits = (key: string) =>
    declared.has(key) && (!Object.hasOwn(beside, key) || sameJson(own(beside, key), inner[key]));
  if (keys.length <= Object.keys(beside).length || !keys.every(fits)) return undefined;
  return { gold: { ...beside, ...inner }, from: inner === content ? wrapper : `${wrapper}[0]` };
}
