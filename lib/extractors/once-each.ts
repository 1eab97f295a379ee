import type { Json } from "../json/value";

/**
 * Works a value out once for each schema, for as long as that very object lives. Thousands of
 * documents often share one.
 */
export function onceEach<T>(make: (schema: Json) => T): (schema: Json) => T {
  const known = new WeakMap<object, T>();
  return (schema) => {
    if (typeof schema !== "object" || schema === null) return make(schema);
    if (!known.has(schema)) known.set(schema, make(schema));
    return known.get(schema)!;
  };
}
