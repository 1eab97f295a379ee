import { readChunks, storedSizes } from "./chunks";

// Short statements and tasks, so that others get their turn. The bytes are compressed ones.
const BATCH_VALUES = 100;
const BATCH_BYTES = 1 << 18;

async function nextBatch(keys: string[]): Promise<Uint8Array[][]> {
  const sizes = await storedSizes(keys);
  const batch: string[] = [];
  let bytes = 0;
  for (const key of keys) {
    bytes += sizes.get(key) ?? 0;
    if (batch.length && bytes > BATCH_BYTES) break;
    batch.push(key);
  }
  const stored = await readChunks(batch);
  return batch.map((key) => {
    if (!stored.has(key)) throw new Error(`The stored value ${key} is missing.`);
    return stored.get(key)!;
  });
}

/**
 * For stored values that are wanted one after another, as in a download. They are read and converted
 * a batch at a time. Returns the way to ask for each by its place.
 */
export function readAhead<T>(
  keys: string[],
  convert: (values: Uint8Array[][], first: number) => T[] | Promise<T[]>,
): (at: number) => Promise<T> {
  let held = { first: 0, values: [] as T[] };
  return async (at) => {
    if (at < held.first || at >= held.first + held.values.length) {
      const batch = await nextBatch(keys.slice(at, at + BATCH_VALUES));
      held = { first: at, values: await convert(batch, at) };
    }
    return held.values[at - held.first]!;
  };
}
