import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { requireJson } from "../formats/parsing/json-text";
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

/** A line of JSON, and then the floats of each part in turn. */
export function floatBytes(header: object, parts: Float64Array[]): Buffer {
  const floats = parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
  return Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), ...floats]);
}

export function readFloats<Header>(bytes: Buffer): { header: Header; floats: Float64Array } {
  const start = bytes.indexOf("\n") + 1;
  const header = JSON.parse(bytes.toString("utf8", 0, start)) as Header;
  // The copy starts at a multiple of eight bytes, as floats must.
  return { header, floats: new Float64Array(new Uint8Array(bytes.subarray(start)).buffer) };
}
