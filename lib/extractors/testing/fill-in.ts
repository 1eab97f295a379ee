import { listAt, objectAt } from "../../formats/predictions/loose";
import { isObject, own, type Json, type JsonObject } from "../../json/value";

/** The name that a property stands for, which a renamed one gives in its description. */
function nameOf(sent: string, { description }: JsonObject): string {
  const quoted = /^The field ("(?:[^"\\]|\\.)*")\./.exec(String(description))?.[1];
  return quoted ? (JSON.parse(quoted) as string) : sent;
}

function partOf(value: Json, name: string, names: string[]): Json | undefined {
  if (name === "as_value") return typeof value === "object" ? undefined : value;
  if (name === "as_list") return Array.isArray(value) ? value : undefined;
  if (name === "as_object") return isObject(value) ? value : undefined;
  if (Array.isArray(value) && /^item_\d+$/.test(name)) return value[Number(name.slice(5)) - 1];
  if (names.length === 1 && ["result", "item"].includes(name) && !(name in objectAt(value)))
    return value;
  if (name !== "other_entries") return own(objectAt(value), name);
  return Object.fromEntries(
    Object.entries(objectAt(value)).filter(([key]) => !names.includes(key)),
  );
}

/**
 * What a faultless service would answer, given a translated schema and the true value. Where that
 * value breaks its own schema, it is passed on as it is.
 */
export function fillIn(sent: JsonObject, value: Json): Json {
  const schema = objectAt(listAt(sent.anyOf)[0] ?? sent);
  const [type] = [schema.type].flat();
  const properties = Object.entries(objectAt(schema.properties)) as [string, JsonObject][];
  if (value === null && !properties.some(([key]) => key === "item")) return null;
  if (type === "array" && typeof value === "object") {
    const entries = Object.entries(objectAt(value)).map(([key, entry]) => ({ key, entry }));
    const items = Array.isArray(value) ? value : entries;
    return items.map((item) => fillIn(objectAt(schema.items), item));
  }
  const isAsText = /\((Of type|Write anything)/.test(String(sent.description));
  if (isAsText && typeof value !== "string") return JSON.stringify(value);
  if (type !== "object") return value;

  const names = properties.map(([key, each]) => nameOf(key, each));
  const parts = properties.flatMap(([key, each], at) => {
    const part = partOf(value, names[at]!, names);
    return part === undefined ? [] : [[key, fillIn(each, part)]];
  });
  if (!parts.length) return value;
  const isWrapper = names.some((name) => /^(result|item|as_\w+|other_entries)$/.test(name));
  const strays = Object.entries(objectAt(value)).filter(([key]) => !names.includes(key));
  return Object.fromEntries(isWrapper ? parts : [...parts, ...strays]);
}
