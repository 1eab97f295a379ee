import { expect, it } from "vitest";
import { requireJson } from "../formats/parsing/json-text";
import { canonicalJson } from "../json/value";
import {
  CHUNK_SIZE,
  decompress,
  fromChunks,
  jsonBytes,
  packJson,
  toChunks,
  unpackJson,
} from "./packing";

it.each([
  [0, 1],
  [CHUNK_SIZE, 1],
  [CHUNK_SIZE + 1, 2],
])("packs %i bytes in %i chunks that can be read alone", (size, count) => {
  const bytes = Buffer.alloc(size, "abcdefg");
  const chunks = toChunks(bytes);
  expect(chunks).toHaveLength(count);
  expect(fromChunks(chunks).equals(bytes)).toBe(true);
  expect(decompress(chunks.at(-1)!).equals(bytes.subarray((count - 1) * CHUNK_SIZE))).toBe(true);
});

it("keeps what a database's JSON would not", () => {
  const value = { big: -9007199254740993n, text: "\0\ud800", list: [null, 0.1] };
  expect(unpackJson(packJson(value))).toEqual(value);
});

it("reads a character that lies across two chunks", () => {
  const text = "é".repeat(CHUNK_SIZE);
  expect(unpackJson(toChunks(jsonBytes(text))) === text).toBe(true);
});

it("numbers past 2^53 come back equal to what was parsed", () => {
  const parsed = requireJson("[1e999, -1e999, 1.2345678901234568e20, 9007199254740993]", "numbers");
  expect(canonicalJson(unpackJson(packJson(parsed)))).toBe(
    "[1e999,-1e999,123456789012345683968,9007199254740993]",
  );
});
