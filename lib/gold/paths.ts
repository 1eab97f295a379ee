import { canonicalJson, isObject, own, type Json, type JsonObject } from "../scoring/json";
import type { Segment } from "../scoring/path";
import type { FieldRule } from "../scoring/types";

export function childOf(value: Json | undefined, segment: Segment): Json | undefined {
  if (typeof segment === "number") return Array.isArray(value) ? value[segment] : undefined;
  return isObject(value) ? own(value, segment) : undefined;
}

export function valueAt(value: Json | undefined, segments: readonly Segment[]): Json | undefined {
  return segments.reduce(childOf, value);
}

/** The way to the innermost record of a list that a place is, or lies in. Empty outside any list. */
export const recordAround = (segments: Segment[]) =>
  segments.slice(0, segments.findLastIndex((segment) => typeof segment === "number") + 1);

export function entriesOf(value: Json | undefined): [Segment, Json][] {
  return Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];
}

/** Assigning to `__proto__` would change the prototype, and keys are data. */
export function setKey(object: JsonObject, key: string, value: Json): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** The value that a written path names. A key may itself hold dots and brackets, so every place at which it could end is tried. */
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
export const fieldOf = (path: string) => path.replace(/\[\d+]/g, "[]");

/** By the former path of each list whose records moved: the new index of each former record, or -1 if it is gone. */
export type Moves = Map<string, number[]>;

/** Where a former path now leads; nowhere if it lay in a record that is gone. */
export function movePath(path: string, moves: Moves): string | undefined {
  if (!moves.size) return path;
  let gone = false;
  const moved = path.replace(/\[(\d+)]/g, (whole, index: string, at: number) => {
    const to = moves.get(path.slice(0, at))?.[Number(index)];
    gone ||= to === -1;
    return to === undefined ? whole : `[${to}]`;
  });
  return gone ? undefined : moved;
}

export function sameJson(a: Json | undefined, b: Json | undefined): boolean {
  return a === b || (a !== undefined && b !== undefined && canonicalJson(a) === canonicalJson(b));
}

/** Several rules may name one path; the scorer takes them together. */
export function rulesByPath(rules: FieldRule[]): Map<string, FieldRule> {
  const byPath = new Map<string, FieldRule>();
  for (const rule of rules) {
    const { field_path } = rule;
    const earlier = byPath.get(field_path);
    if (!earlier) {
      byPath.set(field_path, rule);
      continue;
    }
    const normalizers = [...new Set([...(earlier.normalizers ?? []), ...(rule.normalizers ?? [])])];
    const evidence = [...earlier.evidence, ...rule.evidence];
    byPath.set(field_path, { field_path, evidence, ...(normalizers.length > 0 && { normalizers }) });
  }
  return byPath;
}
