import { isObject, typeOf, type Json, type JsonObject } from "../../../json/value";

/** The schema that fits all the values at one place. Any field may be null. */
export function schemaOfExamples(values: Json[], isRoot = true): JsonObject {
  const typed = (type: string) => (isRoot ? type : [type, "null"]);
  const objects = values.filter(isObject);
  if (objects.length) {
    const keys = new Set(objects.flatMap((object) => Object.keys(object)));
    const below = (key: string) =>
      objects.filter((object) => Object.hasOwn(object, key)).map((object) => object[key]!);
    const properties = [...keys].map((key) => [key, schemaOfExamples(below(key), false)]);
    return { type: typed("object"), properties: Object.fromEntries(properties) };
  }
  const lists = values.filter((value) => Array.isArray(value));
  if (lists.length) {
    const items = lists.flat();
    return { type: typed("array"), items: items.length ? schemaOfExamples(items) : {} };
  }
  const types = new Set(values.filter((value) => value !== null).map(typeOf));
  return { type: typed(types.size === 1 ? [...types][0]! : "string") };
}
