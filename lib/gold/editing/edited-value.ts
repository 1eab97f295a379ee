import { childOf, setKey, type Segment } from "../../json/path";
import { isObject, type Json, type JsonObject } from "../../json/value";

/**
 * A value under change. It copies a list or object the first time it is written to, so the original
 * stays as it was.
 */
export class EditedValue {
  private readonly copies = new Set<Json>();

  constructor(public root: Json) {}

  set(segments: Segment[], value: Json): void {
    if (!segments.length) {
      this.root = value;
      return;
    }
    let parent = this.writable(this.root, segments[0]!);
    this.root = parent;
    segments.forEach((segment, depth) => {
      const next = segments[depth + 1];
      const child = next === undefined ? value : this.writable(childOf(parent, segment), next);
      if (Array.isArray(parent)) parent[segment as number] = child;
      else setKey(parent, segment as string, child);
      parent = child as Json[] | JsonObject;
    });
  }

  private writable(value: Json | undefined, next: Segment): Json[] | JsonObject {
    if (this.copies.has(value!)) return value as Json[] | JsonObject;
    const copy =
      typeof next === "number" ? [...(value as Json[])] : isObject(value) ? { ...value } : {};
    this.copies.add(copy);
    return copy;
  }
}
