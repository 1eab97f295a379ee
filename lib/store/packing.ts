import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { requireJson } from "../formats/json-text";
import { stringifyJson } from "../json/value";

export const CHUNK_SIZE = 1 << 20;

type Bytes = Uint8Array<ArrayBuffer>;

export function compress(bytes: Uint8Array): Bytes {
  return brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } });
}

export function decompress(bytes: Uint8Array): Buffer {
  return brotliDecompressSync(bytes);
}

/** Pieces that are compressed one by one, so that any range can be read alone. */
export function toChunks(bytes: Uint8Array): Uint8Array[] {
  return Array.from({ length: Math.ceil(bytes.length / CHUNK_SIZE) || 1 }, (_, at) =>
    compress(bytes.subarray(at * CHUNK_SIZE, (at + 1) * CHUNK_SIZE)),
  );
}

export function fromChunks(chunks: Uint8Array[]): Buffer {
  return Buffer.concat(chunks.map(decompress));
}

export const jsonBytes = (value: unknown) => Buffer.from(stringifyJson(value));

export function packJson(value: unknown): Bytes {
  return compress(jsonBytes(value));
}

export function unpackJson<T>(packed: Uint8Array | Uint8Array[]): T {
  return requireJson(fromChunks([packed].flat()).toString(), "A stored value") as T;
}
