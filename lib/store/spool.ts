import { appendFileSync } from "node:fs";
import { readBytes, type ByteRange, type SourceFile } from "../formats/disk/files";
import { CHUNK_SIZE, compress, toChunks } from "./packing";

export interface SpooledValue {
  key: string;
  ranges: ByteRange[];
}

/** Where a task is to write its values, and what their keys start with. */
export interface SpoolTarget {
  spoolPath: string;
  keyPrefix: string;
}

function* chunksOf(file: SourceFile): Iterable<Uint8Array> {
  for (let start = 0; start < file.size; start += CHUNK_SIZE)
    yield compress(readBytes(file, { start, end: Math.min(start + CHUNK_SIZE, file.size) }));
}

/**
 * A scratch file through which a scoring process hands over large values, compressed and ready to
 * store.
 */
export class Spool {
  private readonly values = new Map<string, SpooledValue>();
  private size = 0;

  constructor(
    private readonly path: string,
    private readonly keyPrefix = "",
  ) {}

  add(name: string, bytes: Uint8Array): string {
    const key = this.keyPrefix + name;
    if (!this.values.has(key)) this.addChunks(key, toChunks(bytes));
    return key;
  }

  /** A file of any size, which is never held whole. */
  addFile(key: string, file: SourceFile): void {
    this.addChunks(this.keyPrefix + key, chunksOf(file));
  }

  private addChunks(key: string, chunks: Iterable<Uint8Array>): void {
    const ranges = Array.from(chunks, (chunk) => {
      appendFileSync(this.path, chunk);
      const start = this.size;
      this.size += chunk.length;
      return { start, end: this.size };
    });
    this.values.set(key, { key, ranges });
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

export const spooledBytes = (values: SpooledValue[]) =>
  values.flatMap(({ ranges }) => ranges).reduce((sum, { start, end }) => sum + end - start, 0);
