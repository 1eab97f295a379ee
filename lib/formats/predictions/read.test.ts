import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import type { Json } from "../../json/value";
import { listPath } from "../disk/files";
import {
  bytesOf,
  folderWith,
  lines,
  patched,
  readUpload,
  refusal,
  SCHEMA,
  zipOf,
  type Files,
} from "../test-files";
import { PredictionReader } from "./read";

const A = { total: 1, name: 'Café "}{" \\' };
const B = { rows: [{ item: "oar" }] };
const C = { total: 3 };
const OUTPUTS = { "g/a": A, "g/b": B, "g/c": C };
const RECORDS = Object.entries(OUTPUTS).map(([id, output]) => ({ id, output }));
const JSONL = lines(...RECORDS);
const COMPACT = RECORDS.map((record) => JSON.stringify(record));
const pretty = (value: unknown) => JSON.stringify(value, null, 2);
const fenced = (text: string) => `\`\`\`json\n${text}\n\`\`\`\n`;
const named = (
  name: (stem: string) => string,
  content = (output: Json): unknown => output,
): Files =>
  Object.fromEntries(
    Object.entries(OUTPUTS).map(([id, output]) => [name(id.slice(2)), content(output)]),
  );

describe("every way of saving the same predictions", () => {
  const texts: Record<string, string> = {
    "one a line": JSONL,
    "no last line end": JSONL.trimEnd(),
    "CRLF and a byte-order mark": `\uFEFF${JSONL.replaceAll("\n", "\r\n")}`,
    "CR alone": JSONL.replaceAll("\n", "\r"),
    "blank lines": `\n \n${JSONL.replaceAll("\n", "\n\r\n\t\n")}`,
    "a fence": fenced(JSONL),
    "joined files, each with a mark": COMPACT.map((line) => `\uFEFF${line}\n`).join(""),
    "no line ends": COMPACT.join(""),
    "commas after the lines": COMPACT.join(",\n"),
    "a list": JSON.stringify(RECORDS),
    "a list with a record a line": `[${COMPACT.join(",\n ")},\n]`,
    "a pretty list": pretty(RECORDS),
    "pretty records": RECORDS.map(pretty).join("\n"),
    "pretty records from PowerShell": `\uFEFF${RECORDS.map(pretty).join("\n").replaceAll("\n", "\r\n")}`,
    "pretty records in a fence": fenced(RECORDS.map(pretty).join("\n")),
    "pretty outputs": RECORDS.map(
      ({ id, output }) => `{"id": "${id}", "output": ${pretty(output)}}`,
    ).join("\n"),
    "raw text as outputs": lines(
      ...RECORDS.map(({ id, output }) => ({ id, output: fenced(pretty(output)) })),
    ),
  };
  const cases = Object.entries(texts).flatMap(([how, text]) =>
    ["p.jsonl", "P.JSON"].map((name) => [how, name, text]),
  );
  it.each(cases)("%s, in %s", async (_, name, text) => {
    expect(await readUpload({ [name!]: text })).toMatchObject({ outputs: OUTPUTS, problems: [] });
  });

  it.each<[string, () => Files | Promise<Files>]>([
    ["lines under another suffix", () => ({ "p.txt": JSONL })],
    ["gzip", () => ({ "p.jsonl.gz": gzipSync(JSONL) })],
    ["an object keyed by id", () => ({ "p.json": OUTPUTS })],
    [
      "an object keyed by PDF, with wrappers",
      () => ({
        "p.json": named(
          (stem) => `${stem}.pdf`,
          (output) => ({ output }),
        ),
      }),
    ],
    [
      "a file each, under any suffix",
      () => ({ "a.response": A, "b.gemini-2.5-pro.json": B, "c.4o.txt": C }),
    ],
    ["a list under a key", () => ({ "p.json": { model: "m", predictions: RECORDS } })],
    [
      "a file each",
      () => ({ "a.pred.json": A, "B.PDF.JSON": fenced(pretty(B)), "run/g/c.gold.json": C }),
    ],
    [
      "a gzipped file each",
      () =>
        named(
          (stem) => `${stem}.json.gz`,
          (output) => gzipSync(bytesOf(output)),
        ),
    ],
    [
      "a wrapper each",
      () =>
        named(
          (stem) => `${stem}.json`,
          (output) => ({ model: "m", output, error: null }),
        ),
    ],
    [
      "a record each",
      () => ({ "a.json": RECORDS[0], "b.json": [RECORDS[1]], "3.json": RECORDS[2] }),
    ],
    [
      "a text each",
      () =>
        named(
          (stem) => `${stem}.json`,
          (output) => JSON.stringify(JSON.stringify(output)),
        ),
    ],
    [
      "a zip from macOS",
      async () => ({
        "run.zip": await zipOf({
          ...named((stem) => `run/${stem}.json`),
          "__MACOSX/run/._a.json": "\0\x05",
          "run/.DS_Store": "\0",
        }),
      }),
    ],
    [
      "a zip with backslashes",
      async () => ({
        "RUN.ZIP": patched(
          await zipOf(named((stem) => `run/g/${stem}.json`)),
          "run/g/",
          "run\\g\\",
        ),
      }),
    ],
    [
      "a gzip file in a zip",
      async () => ({ "run.zip": await zipOf({ "p.jsonl.gz": gzipSync(JSONL) }) }),
    ],
  ])("%s", async (_, files) => {
    const { outputs, problems } = await readUpload(await files());
    expect({ outputs, problems }).toEqual({ outputs: OUTPUTS, problems: [] });
  });
});

describe("a record", () => {
  it("gives its usage and citations", async () => {
    const citations = [
      { field_path: "total", page: 2, bbox: [0.1, 0.2, 0.3, 0.05] },
      { field_path: "name", page: "3", bbox: { x: 0.1, y: "0.2", w: 0.3, h: 0.05 } },
    ];
    const record = { id: "a", output: A, citations, cost_usd: "0.25", latency_ms: 900, pages: 4 };
    const { predictions, problems } = await readUpload({ "p.jsonl": lines(record) });
    const answer = {
      output: A,
      citations: [citations[0], { field_path: "name", page: 3, bbox: [0.1, 0.2, 0.3, 0.05] }],
    };
    expect(predictions).toEqual([
      { id: "g/a", file: "p.jsonl", costUsd: 0.25, latencyMs: 900, pages: 4, answer },
    ]);
    expect(problems).toEqual([]);
  });

  it("has its unusable usage and citations listed", async () => {
    const citations = [{ page: 1 }, { field_path: "total", page: 1, bbox: [1, 2] }];
    const { predictions, problems } = await readUpload({
      "p.jsonl": lines({ id: "a", output: A, citations, cost_usd: "0,25", pages: 0 }),
    });
    expect(predictions[0]).toMatchObject({
      costUsd: null,
      pages: null,
      answer: { citations: [{ field_path: "total", page: 1, bbox: null }] },
    });
    expect(problems.join("\n")).toMatch(
      /"cost_usd" is not a usable.*\n.*"pages".*\n.*2 of its citations are malformed/,
    );
  });

  it("fails with its error, and keeps its cost", async () => {
    const { predictions } = await readUpload({
      "p.jsonl": lines({ id: "a", error: { status: 429 }, cost_usd: 1 }),
      "b.json": { error: "time\0out" },
    });
    expect(predictions).toMatchObject([
      {
        id: "g/b",
        failure: { status: "failed", message: "the run reported an error: time\uFFFDout" },
      },
      {
        id: "g/a",
        costUsd: 1,
        failure: { status: "failed", message: 'Line 1: the run reported an error: {"status":429}' },
      },
    ]);
  });

  it("is not mistaken for an output whose schema has such keys", async () => {
    const schema = { properties: { id: {}, output: {}, error: {} } };
    const object = { id: "g/b", output: "5 kW" };
    const list = [{ id: "c", error: "E4" }];
    expect((await readUpload({ "a.json": object, "c.json": list }, { schema })).outputs).toEqual({
      "g/a": object,
      "g/c": list[0],
    });
  });

  it("is found by its id, though its file's name is ambiguous", async () => {
    expect(
      (await readUpload({ "x.json": { id: "h/x", output: C } }, { ids: ["g/x", "h/x"] })).outputs,
    ).toEqual({
      "h/x": C,
    });
  });

  it("keeps big integers, NUL, lone surrogates and __proto__", async () => {
    const text =
      '{"id": 9007199254740993, "output": {"total": 9007199254740993, "name": "a\\u0000\\ud800", "__proto__": 1}}';
    const { outputs } = await readUpload(
      { "p.jsonl": text },
      { ids: ["9007199254740992", "9007199254740993"] },
    );
    expect(Object.entries(outputs["9007199254740993"]!)).toEqual([
      ["total", 9007199254740993n],
      ["name", "a\0\ud800"],
      ["__proto__", 1],
    ]);
  });
});

describe("an output that is a list", () => {
  const twoLists = { properties: { rows: { type: "array" }, notes: { type: "array" } } };
  it.each<[string, Json, Json, string, Json, string]>([
    ["stands for its only object", SCHEMA, [C], "[0].total", C, "total"],
    [
      "stands for the only list",
      SCHEMA,
      [{ item: "a" }, { item: "b" }],
      "[1].item",
      { rows: [{ item: "a" }, { item: "b" }] },
      "rows[1].item",
    ],
    [
      "is one row if its keys fit a row better",
      SCHEMA,
      [{ item: "a", name: "b" }],
      "[0].item",
      { rows: [{ item: "a", name: "b" }] },
      "rows[0].item",
    ],
    [
      "is one row if it has only keys that rows have too",
      {
        properties: {
          date: {},
          rows: { type: "array", items: { properties: { date: {}, amount: {} } } },
        },
      },
      [{ date: "d" }],
      "[0].date",
      { rows: [{ date: "d" }] },
      "rows[0].date",
    ],
    ["is no rows if it is empty", SCHEMA, [], "total", { rows: [] }, "total"],
    ["stays if the schema has two lists", twoLists, [1, 2], "[0]", [1, 2], "[0]"],
    ["stays if the schema is a list", { type: "array" }, [C], "[0].total", [C], "[0].total"],
  ])("%s", async (_, schema, output, cited, expected, path) => {
    const { predictions } = await readUpload(
      { "p.jsonl": lines({ id: "a", output, citations: [{ field_path: cited, page: 1 }] }) },
      { schema },
    );
    expect(predictions[0]!.answer).toEqual({
      output: expected,
      citations: [{ field_path: path, page: 1 }],
    });
  });
});

describe("one document's broken JSON", () => {
  const BROKEN = [
    ["cut off", '{"name": "Caf'],
    ["trailing comma", '{"total": 1,}'],
    ["NaN", '{"total": NaN}'],
    ["other", "{'total': 1}"],
  ];
  it.each([...BROKEN, ["empty", " "]])(
    "is %s in its own file and as raw text",
    async (cause, text) => {
      const { outputs, problems } = await readUpload({
        "a.json": `\n\n${text}`,
        "p.jsonl": lines(RECORDS[2], { id: "b", output: text }),
      });
      expect(outputs).toEqual({ "g/a": cause, "g/b": cause, "g/c": C });
      expect(problems[0]).toContain(
        `a.json: g/a scores zero (${cause}). Line ${cause === "empty" ? 1 : 3}: `,
      );
      expect(problems[1]).toContain(`p.jsonl: g/b scores zero (${cause}). Line 2: `);
    },
  );

  it.each(BROKEN)("is %s in a line", async (cause, text) => {
    const line = `{"id": "g/b", "output": ${text}${cause === "cut off" ? "" : "}"}`;
    const { outputs, problems } = await readUpload({
      "p.jsonl": lines(RECORDS[0], "", line, RECORDS[2]),
    });
    expect(outputs).toEqual({ ...OUTPUTS, "g/b": cause });
    expect(problems).toEqual([
      expect.stringContaining(`p.jsonl: g/b scores zero (${cause}). Line 3: `),
    ]);
  });

  it.each([
    ['{"output": {"id": "g/b", "total": NaN}, "id": "a", "cost_usd": 1}', "NaN"],
    ['{"output": {"name": "5" nail"}, "id": "a"}', "other"],
  ])("is put on its document when the id comes late: %s", async (line, cause) => {
    const { outputs } = await readUpload({ "p.jsonl": lines(line, RECORDS[2]) });
    expect(outputs).toEqual({ "g/a": cause, "g/c": C });
  });

  it("costs only itself in a list", async () => {
    const { outputs, problems } = await readUpload({
      "p.json": pretty(RECORDS).replace('"total": 1', '"total": NaN'),
    });
    expect(outputs).toEqual({ ...OUTPUTS, "g/a": "NaN" });
    expect(problems).toEqual([expect.stringContaining("g/a scores zero (NaN). Line 5: ")]);
  });

  it("says so when it swallows the records after it", async () => {
    const { outputs, problems } = await readUpload({
      "p.json": lines(pretty(RECORDS[0]), pretty(RECORDS[2]).slice(0, -1), pretty(RECORDS[1])),
    });
    expect(outputs).toEqual({ "g/a": A, "g/c": "other" });
    expect(problems[0]).toBe(
      "p.json: Line 8 opens a record that is never closed, so no later record is read.",
    );
  });

  it("is not blamed on a document that only its output names", async () => {
    const { outputs, problems } = await readUpload({
      "p.jsonl": lines(RECORDS[0], '{"output": {"id": "g/b", "tot', "{", { total: 1 }),
    });
    expect(outputs).toEqual({ "g/a": A });
    expect(problems.join("\n")).toMatch(
      /Line 2 names no document.*cut off.*\n.*Line 3 names no document.*\n.*Line 4 names no document. It needs an "id"/,
    );
  });
});

describe("what is listed", () => {
  it("a name that matches nothing, with the nearest id, and a file of another kind", async () => {
    const files = {
      "invoice-71.json": A,
      "notes.txt": "PKG notes",
      "p.jsonl": lines({ id: "invoice-17", output: A }, { id: "reciept\0", output: B }),
    };
    expect((await readUpload(files, { ids: ["g/invoice-17", "g/receipt"] })).problems).toEqual([
      'invoice-71.json: Its name matches no document. The nearest id is "g/invoice-17".',
      "notes.txt: Passed over: it is not JSON, JSON Lines, a sheet, a zip or a gzip file.",
      'p.jsonl: Line 2: "reciept\uFFFD" matches no document. The nearest id is "g/receipt".',
    ]);
  });

  it("a key that one object has twice", async () => {
    const twice = '{"total": 1,\n"total": 3}';
    const { outputs, problems } = await readUpload({
      "a.json": twice,
      "p.jsonl": lines(
        { id: "b", output: twice },
        '{"id": "c", "output": {}, "output": {"total": 3}}',
      ),
    });
    expect(outputs).toEqual({ "g/a": C, "g/b": C, "g/c": C });
    expect(problems).toEqual([
      'a.json: Line 2: an object has the key "total" twice. Its last value counts.',
      'p.jsonl: g/b: an object has the key "total" twice. Its last value counts.',
      'p.jsonl: Line 2: an object has the key "output" twice. Its last value counts.',
    ]);
  });

  it("a thousand problems, and the number of the rest", async () => {
    const { problems } = await readUpload({ "p.jsonl": JSONL + "1\n".repeat(1005) });
    expect(problems.slice(1000)).toEqual([": 5 more problems are not listed."]);
  });

  it.each([
    [{ page: 1, bbox: [72, 140, 200, 12] }, /^warning: Boxes are in pixels/],
    [{ page: 1, bbox: [0.6, 0.6, 0.8, 0.7] }, /^warning: Boxes look like two corners/],
    [{ page: 0 }, /^warning: Pages seem to count from 0/],
  ])("a wrong convention for citations: %j", async (place, warning) => {
    const { problems } = await readUpload({
      "p.jsonl": lines(
        ...RECORDS.map(({ id }) => ({
          id,
          output: C,
          citations: [{ field_path: "total", ...place }],
        })),
      ),
    });
    expect(problems).toEqual([expect.stringMatching(warning)]);
  });
});

describe("what is refused", () => {
  const tar = Buffer.alloc(1024).fill("a.json", 0, 6).fill("ustar", 257, 262);
  it.each<[string, Files, RegExp]>([
    [
      "two lines",
      { "p.jsonl": lines(RECORDS[0], { id: "A.pdf", error: "x" }) },
      /two predictions for "g\/a": p.jsonl, line 1 and p.jsonl, line 2/,
    ],
    ["two items", { "p.json": [...RECORDS, RECORDS[0]] }, /p.json, item 1 and p.json, item 4/],
    ["two run folders", { "one/a.json": A, "two/a.json": A }, /one\/a.json and two\/a.json/],
    [
      "no match",
      { "z.json": A },
      /No prediction matches.*\nz.json: Its name matches no.*\nExpected JSON Lines such as {"id": "g\/a"/,
    ],
    ["no files", {}, /The upload is empty/],
    [
      "a table of other things",
      { "p.csv": "id,f1\na,1\n" },
      /p.csv has no header that names a field.*\nExpected/,
    ],
    ["tar.gz", { "run.tar.gz": gzipSync(tar) }, /^run.tar is a tar archive.*use a zip/],
    [
      "UTF-16",
      { "p.jsonl": Buffer.from(`\uFEFF${JSONL}`, "utf16le") },
      /^p.jsonl is not UTF-8.*UTF-16/,
    ],
    [
      "UTF-16 without a mark",
      { "c.json": Buffer.from(pretty(C), "utf16le") },
      /^c.json is not UTF-8/,
    ],
    [
      "big-endian UTF-16",
      { "p.jsonl": Buffer.from(lines(RECORDS[2]), "utf16le").swap16() },
      /^p.jsonl is not UTF-8/,
    ],
    ["Windows-1252", { "a.json": Buffer.from(pretty(A), "latin1") }, /^a.json is not UTF-8/],
    ["endless junk", { "p.jsonl": "1\n".repeat(50_000) }, /^Reading stopped after 21016 problems/],
  ])("%s", async (_, files, message) => {
    await expect(readUpload(files)).rejects.toMatchObject(refusal("bad_input", message));
  });

  it("an ambiguous stem", async () => {
    await expect(readUpload({ "x.json": A }, { ids: ["g/x", "h/x"] })).rejects.toThrow(
      'fits both "g/x" and "h/x"',
    );
  });

  it("two runs whose files have one name", async () => {
    const files = [
      ...(await listPath(folderWith({ "a.json": A }))),
      ...(await listPath(folderWith({ "a.json": B }))),
    ];
    expect(() => [...new PredictionReader(files, { ids: ["a"], schemaOf: () => SCHEMA })]).toThrow(
      "a.json comes twice, perhaps from two runs",
    );
  });
});
