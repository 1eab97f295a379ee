import { isObject, own, type Json, type JsonObject } from "./value";

export type Segment = string | number;

export const isIndex = (segment: Segment) => typeof segment === "number";

export function formatPath(segments: readonly Segment[]): string {
  let path = "";
  segments.forEach((segment, at) => {
    path += typeof segment === "number" ? `[${segment}]` : at === 0 ? segment : `.${segment}`;
  });
  return path;
}

/** A key for a map. A written path will not do, since a key of the data may hold dots. */
export const pathKey = (segments: readonly Segment[]) => JSON.stringify(segments);

/** The name of a field below `parent`, where the root is "". */
export function childField(parent: string, key: string): string {
  return parent === "" ? key : `${parent}.${key}`;
}

export function childOf(value: Json | undefined, segment: Segment): Json | undefined {
  if (typeof segment === "number") return Array.isArray(value) ? value[segment] : undefined;
  return isObject(value) ? own(value, segment) : undefined;
}

export function valueAt(value: Json | undefined, segments: readonly Segment[]): Json | undefined {
  return segments.reduce(childOf, value);
}

export function entriesOf(value: Json | undefined): [Segment, Json][] {
  return Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];
}

/** Assigning to `__proto__` would change the prototype, and keys are data. */
export function setKey(object: JsonObject, key: string, value: Json): void {
  if (key !== "__proto__") object[key] = value;
  else
    Object.defineProperty(object, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
}

/**
 * The value that a written path names. A key may itself hold dots and brackets, so every place at
 * which it could end is tried.
 */
export function lookUp(value: Json | undefined, path: string, from = 0): Json | undefined {
  if (value === undefined || from === path.length) return value;
  if (Array.isArray(value)) {
    const [whole, index] = /^\[(\d+)]/.exec(path.slice(from)) ?? [];
    return whole ? lookUp(value[Number(index)], path, from + whole.length) : undefined;
  }
  if (!isObject(value) || (from > 0 && path[from] !== ".")) return undefined;
  const start = from && from + 1;
  for (let end = start + 1; end <= path.length; end++) {
    if (end < path.length && path[end] !== "." && path[end] !== "[") continue;
    const found = lookUp(own(value, path.slice(start, end)), path, end);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** A path without its indexes, such as `rows[].amount`. */
export const fieldOfPath = (path: string) => path.replace(/\[\d+]/g, "[]");
