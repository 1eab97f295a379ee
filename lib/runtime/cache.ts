import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { singleton } from "./singleton";

/** How many values to keep, or how much by their own measure. */
type Room<T> = number | { maxSize: number; sizeOf(value: T): number };

interface Kept<T> {
  value: T | Promise<T>;
  revision: number;
}

const keyOf = (dependsOn: unknown[]) =>
  createHash("sha256").update(JSON.stringify(dependsOn)).digest("base64");

/**
 * Keeps values, in this process, by all that they depend on. Requests for the same value share one
 * computation, and one that fails is forgotten.
 *
 * What can change must be named by something that changes with it: an id of stored content, or a
 * benchmark's `revision`. A value for a later revision takes the place of the one before.
 */
export function cacheOf<T>(name: string, room: Room<T>) {
  const { maxSize, sizeOf } =
    typeof room === "number" ? { maxSize: room, sizeOf: undefined } : room;
  const all = singleton(name, () => new LRUCache<string, Kept<T>>({ maxSize }));

  function get(dependsOn: unknown[], make: () => Promise<T>, revision = 0): Promise<T> {
    const key = keyOf(dependsOn);
    const known = all.get(key);
    if (known && known.revision >= revision) return Promise.resolve(known.value);
    const making = make();
    all.set(key, { value: making, revision }, { size: 1 });
    const isStillKept = () => all.peek(key)?.value === making;
    // The value takes its promise's place, because a promise holds on to the whole request that
    // made it, through AsyncLocalStorage.
    const keep = (value: T) =>
      all.set(key, { value, revision }, { size: 1 + Math.ceil(sizeOf?.(value) ?? 0) });
    making.then(
      (value) => isStillKept() && keep(value),
      () => isStillKept() && all.delete(key),
    );
    return making;
  }
  return Object.assign(get, { has: (dependsOn: unknown[]) => all.has(keyOf(dependsOn)) });
}
