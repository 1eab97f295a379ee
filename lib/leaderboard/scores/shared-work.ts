import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { singleton } from "../../singleton";

/**
 * Keeps results by all that they depend on. Requests for the same thing share one computation, and
 * one that fails is forgotten.
 */
export function sharedWork<T>(name: string, max: number) {
  const cache = singleton(name, () => new LRUCache<string, Promise<T>>({ max }));
  return (dependsOn: unknown[], work: () => Promise<T>): Promise<T> => {
    const key = createHash("sha256").update(JSON.stringify(dependsOn)).digest("base64");
    const known = cache.get(key);
    if (known) return known;
    const result = work();
    cache.set(key, result);
    result.catch(() => cache.delete(key));
    return result;
  };
}
