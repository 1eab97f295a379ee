// Takes values and their places from fields' former names to their present ones.
import type { Segment } from "../../json/path";
import { isObject, type Json, type JsonObject } from "../../json/value";
import type { Answer } from "../../scoring";
import type { Shape } from "../predictions/answer/shape";

const below = (shape: Shape | undefined, segment: Segment) =>
  typeof segment === "number" ? shape?.items() : shape?.child(segment);

export const shapeAt = (shape: Shape | undefined, segments: Segment[]) =>
  segments.reduce(below, shape);

/**
 * An object with a field under two of its names is older than the later name, which then meant
 * something else. So the oldest name that it has stands.
 */
function sourcesIn(object: JsonObject, { renamed }: Shape): Map<string, string> {
  const present = [...(renamed ?? [])].filter(([former]) => Object.hasOwn(object, former));
  return new Map(present.toReversed().map(([former, key]) => [key, former]));
}

export function renameValue(value: Json, shape: Shape | undefined): Json {
  if (!shape || typeof value !== "object" || value === null) return value;
  if (!isObject(value)) return value.map((item) => renameValue(item, shape.items()));
  const sources = sourcesIn(value, shape);
  const members = Object.entries(value).flatMap(([written, member]) => {
    const key = shape.renamed?.get(written) ?? written;
    const stands = (sources.get(key) ?? key) === written;
    return stands ? [[key, renameValue(member, shape.child(key))] as const] : [];
  });
  return Object.fromEntries(members);
}

export function renameSegments(segments: Segment[], root: Shape | undefined): Segment[] {
  let shape = root;
  return segments.map((segment) => {
    const key = typeof segment === "string" ? shape?.renamed?.get(segment) : undefined;
    shape = below(shape, segment);
    return key ?? segment;
  });
}

/** A key may itself hold dots and brackets, so the longest that the schema knows is taken. */
function firstKey(path: string, shape: Shape): string {
  const ends = [...path.matchAll(/[.[]|$/g)].map(({ index }) => path.slice(0, index));
  return ends.findLast((key) => shape.declares(key)) ?? ends[0]!;
}

/** A path as it is written, such as `lines[3].amount` or `lines[].amount`. */
export function renamePath(path: string, shape: Shape | undefined): string {
  if (!shape || !path) return path;
  const [step] = /^\[\d*]|^\./.exec(path) ?? [];
  if (step) return step + renamePath(path.slice(step.length), step === "." ? shape : shape.items());
  const key = firstKey(path, shape);
  if (!key) return path;
  return (shape.renamed?.get(key) ?? key) + renamePath(path.slice(key.length), shape.child(key));
}

export const renameKeys = <T>(byPath: Record<string, T>, shape: Shape) =>
  Object.fromEntries(Object.entries(byPath).map(([path, each]) => [renamePath(path, shape), each]));

export const renamePlaces = <T extends { field_path: string }>(places: T[], shape: Shape) =>
  places.map((each) => ({ ...each, field_path: renamePath(each.field_path, shape) }));

export function renameAnswer({ output, citations, confidence }: Answer, shape: Shape): Answer {
  return {
    output: renameValue(output, shape),
    citations: citations && renamePlaces(citations, shape),
    ...(confidence && { confidence: renameKeys(confidence, shape) }),
  };
}
