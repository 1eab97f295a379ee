import { entriesOf, type Segment } from "../json/path";
import type { Json } from "../json/value";
import { isBlank } from "../scoring";

/** The values that are neither blank, lists nor objects, each with the way to it. */
export function* leavesOf(
  value: Json,
  segments: Segment[] = [],
): Iterable<{ segments: Segment[]; value: Json }> {
  if (isBlank(value)) return;
  if (typeof value !== "object") yield { segments, value };
  for (const [segment, child] of entriesOf(value)) yield* leavesOf(child, [...segments, segment]);
}

export const countLeaves = (value: Json) => [...leavesOf(value)].length;
