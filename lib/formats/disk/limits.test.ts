import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { BLOCK, listPath } from "./files";
import { describeLimit, type LimitName } from "./limits";
import {
  folderWith,
  lines,
  patched,
  readUpload,
  refusal,
  setLimit,
  zipOf,
  type Files,
} from "../test-files";
import { unpack } from "./unpack";

const MB = 1 << 20;
const past = (setting: string) =>
  refusal("too_large", new RegExp(`past the limit of .*\\(EXTRACTBENCH_MAX_${setting}\\)`));
const nested = (levels: number, core = "1") =>
  `${'{"a":'.repeat(levels)}${core}${"}".repeat(levels)}`;

it("has the limits that the manual states", () => {
  const names: LimitName[] = ["upload", "unpacked", "document", "files", "rows", "depth"];
  expect(names.map(describeLimit).join("; ")).toBe(
    "512 MB an upload; 2,048 MB unpacked; 256 MB a document; 20,000 files; 500,000 rows a list; 64 levels of nesting",
  );
});

describe("nesting", () => {
  it("may be 64 levels deep, in a record too", async () => {
    const { predictions } = await readUpload({
      "a.json": nested(64),
      "p.jsonl": `{"id": "b", "output": ${nested(64)}}`,
    });
    expect(predictions.filter(({ answer }) => answer)).toHaveLength(2);
  });

  it.each<[string, Files]>([
    ["65 levels", { "a.json": nested(65) }],
    ["more than the stack holds", { "a.json": nested(100_000) }],
    ["with a big integer", { "a.json": nested(100_000, "12345678901234567890") }],
    ["never closed", { "a.json": "[".repeat(100_000) }],
    ["in raw text", { "p.jsonl": lines({ id: "a", output: nested(65) }) }],
    ["in an error", { "p.jsonl": `{"id": "a", "error": ${nested(65)}}` }],
  ])("is refused: %s", (_, files) =>
    expect(readUpload(files)).rejects.toMatchObject(past("DEPTH")),
  );
});

it("limits the rows of a list", async () => {
  setLimit("ROWS", 3);
  expect((await readUpload({ "a.json": { rows: [1, 2, 3] } })).outputs).toEqual({
    "g/a": { rows: [1, 2, 3] },
  });
  await expect(readUpload({ "a.json": { rows: [[1, 2, 3, 4]] } })).rejects.toMatchObject(
    past("ROWS"),
  );
});

it("limits files, loose or zipped, without counting litter", async () => {
  setLimit("FILES", 2);
  const two = { "a.json": {}, "b.json": {} };
  expect(
    (await readUpload({ "p.zip": await zipOf({ ...two, "__MACOSX/._a.json": "" }) })).predictions,
  ).toHaveLength(2);
  await expect(readUpload({ ...two, "c.json": {} })).rejects.toMatchObject(past("FILES"));
  await expect(
    readUpload({ "p.zip": await zipOf({ ...two, "c.json": {} }) }),
  ).rejects.toMatchObject(past("FILES"));
});

describe("a document's size", () => {
  const records = ["a", "b", "c"].map((id) => ({ id, output: { name: id.repeat(BLOCK * 0.7) } }));
  const sizes = async (files: Files) =>
    (await readUpload(files)).predictions.map(
      ({ answer }) => JSON.stringify(answer!.output).length,
    );

  it.each([
    ["p.jsonl", lines(...records)],
    ["p.json", lines(...records)],
    ["list.json", JSON.stringify(records, null, 1)],
  ])("is not that of a whole %s", async (name, text) => {
    setLimit("DOCUMENT_MB", 1);
    expect(await sizes({ [name]: text })).toEqual(
      records.map(({ output }) => JSON.stringify(output).length),
    );
  });

  it.each(["a.json", "p.jsonl"])("is limited in %s", async (name) => {
    setLimit("DOCUMENT_MB", 1);
    await expect(
      readUpload({ [name]: { id: "a", output: { name: "x".repeat(MB) } } }),
    ).rejects.toMatchObject(past("DOCUMENT_MB"));
  });
});

describe("an archive", () => {
  const bomb = Buffer.alloc(32 * MB, "\n");
  /** The refusal, and how much had been written by then. */
  async function unpacked(files: Files) {
    const folder = folderWith({});
    const error: unknown = await unpack(await listPath(folderWith(files)), folder).catch(
      (error: unknown) => error,
    );
    return {
      error,
      written: readdirSync(folder).reduce(
        (sum, name) => sum + statSync(join(folder, name)).size,
        0,
      ),
    };
  }

  it.each<[string, () => Promise<Files> | Files]>([
    ["gzip", () => ({ "p.gz": gzipSync(bomb) })],
    ["zip", async () => ({ "p.zip": await zipOf({ "p.jsonl": bomb }) })],
    ["gzip in zip", async () => ({ "p.zip": await zipOf({ "p.gz": gzipSync(bomb) }) })],
    [
      "many small gzips",
      () =>
        Object.fromEntries(
          [..."abcde"].map((name) => [`${name}.gz`, gzipSync(bomb.subarray(0, MB))]),
        ),
    ],
  ])("stops at the limit: %s", async (_, files) => {
    setLimit("UNPACKED_MB", 2);
    const { error, written } = await unpacked(await files());
    expect(error).toMatchObject(past("UNPACKED_MB"));
    expect(written).toBeLessThanOrEqual(2 * MB);
  });

  it("stops at a line longer than a document may be", async () => {
    setLimit("DOCUMENT_MB", 1);
    const { error, written } = await unpacked({ "p.gz": gzipSync(Buffer.alloc(8 * MB, " ")) });
    expect(error).toMatchObject(past("DOCUMENT_MB"));
    expect(written).toBeLessThanOrEqual(MB);
  });

  it("stops where it exceeds the size that it declares", async () => {
    const zip = await zipOf({ "p.jsonl": bomb });
    zip.writeUInt32LE(100, zip.lastIndexOf("PK\x01\x02") + 24);
    const { error, written } = await unpacked({ "p.zip": zip });
    expect(error).toMatchObject(refusal("bad_input", /p.zip cannot be unpacked.*too many bytes/));
    expect(written).toBeLessThanOrEqual(100);
  });

  it.each(["../", "..\\", "/x/", "C:/"])(
    "may not hold a path that starts with %s",
    async (start) => {
      const zip = patched(await zipOf({ "up/a.json": {} }), "up/", start);
      expect(await unpacked({ "p.zip": zip })).toMatchObject({
        error: refusal("bad_input", /climbs out/),
        written: 0,
      });
    },
  );

  it("is refused if it is cut off, damaged, locked or packed again and again", async () => {
    const zip = await zipOf({ "a.json": { total: 1234 } }, false);
    const locked = await zipOf({ "a.json": {} });
    locked[locked.lastIndexOf("PK\x01\x02") + 8]! |= 1;
    const cases: [Files, RegExp][] = [
      [{ "p.zip": zip.subarray(0, -30) }, /p.zip cannot be unpacked as a zip/],
      [
        { "p.gz": gzipSync("{}").subarray(0, -5) },
        /p.gz cannot be unpacked as a gzip file: unexpected end/,
      ],
      [{ "p.zip": patched(zip, "1234", "1235") }, /a.json is damaged/],
      [{ "p.zip": locked }, /protected by a password/],
      [{ "p.gz": gzipSync(gzipSync(gzipSync(gzipSync("{}")))) }, /inside too many others/],
    ];
    for (const [files, message] of cases)
      expect((await unpacked(files)).error).toMatchObject(refusal("bad_input", message));
  });
});
