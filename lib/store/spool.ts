import { appendFileSync } from "node:fs";
import { readBytes, type ByteRange } from "../formats/files";
import { toChunks } from "./packing";

export interface SpooledValue {
  key: string;
  ranges: ByteRange[];
}

/**
 * A scratch file through which a scoring process hands over large values, compressed and ready to
 * store.
 */
export class Spool {
  private readonly values = new Map<string, SpooledValue>();
  private size = 0;

  constructor(private readonly path: string) {}

  add(key: string, bytes: Uint8Array): string {
    if (this.values.has(key)) return key;
    const ranges = toChunks(bytes).map((chunk) => {
      appendFileSync(this.path, chunk);
      return { start: this.size, end: (this.size += chunk.length) };
    });
    this.values.set(key, { key, ranges });
    return key;
  }

  list(): SpooledValue[] {
    return [...this.values.values()];
  }
}

/** Reads the values back one chunk at a time. */
export function unspool(path: string, values: SpooledValue[], prefix = "") {
  return values.map(({ key, ranges }) => ({
    key: prefix + key,
    chunks: (function* () {
      for (const range of ranges) yield readBytes({ name: key, path, size: range.end }, range);
    })(),
  }));
}
