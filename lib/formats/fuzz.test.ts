import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { expect, it } from "vitest";
import writeExcelFile from "write-excel-file/node";
import yauzl from "yauzl";
import { isUserError } from "../errors";
import { stringifyJson, type Json } from "../json/value";
import { withForm } from "../server/multipart";
import { withUnpacked, withUnpackedAnswers } from "./disk/archives";
import { loadDocument, readBenchmark } from "./benchmark/read";
import { readBytes, type SourceFile } from "./disk/files";
import { parseJson, parseJsonBytes } from "./parsing/json-text";
import { PredictionReader } from "./predictions/read";
import { splitObjects } from "./entries/split-objects";
import { readReported } from "./reported/read";
import { bytesOf, folderWith, lines, SCHEMA, zipOf } from "./test-files";

const RUNS = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 300),
};
const SPLINTERS = [
  ...'{}[]",:;\\\n\r\t\0é',
  "NaN",
  "```",
  "\uFEFF",
  "\\ud800",
  "12345678901234567890",
  "\n  ",
];
const AWKWARD = [
  null,
  "",
  "\0",
  "\ud800",
  "g/a",
  -1,
  1e300,
  10n ** 30n,
  [],
  [[]],
  {},
  { toString: 1 },
  [{ toString: 1 }],
];

/** A good file with a few stretches replaced. */
function damaged(content: unknown): fc.Arbitrary<Buffer> {
  const inserted = fc.oneof(
    fc.constantFrom("", ...SPLINTERS).map(bytesOf),
    fc.uint8Array({ maxLength: 2 }),
  );
  const edit = fc.tuple(
    fc.noBias(fc.nat(bytesOf(content).length)),
    fc.constantFrom(0, 1, 1, 5, 10_000),
    inserted,
  );
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce(
        (bytes, [at, cut, insert]) =>
          Buffer.concat([bytes.subarray(0, at), insert, bytes.subarray(at + cut)]),
        bytesOf(content),
      ),
    );
}

/** A good value with a few of its parts replaced by values of any type. */
function mistyped(value: unknown): fc.Arbitrary<unknown> {
  const kept = Array.isArray(value)
    ? fc.tuple(...value.map(mistyped))
    : typeof value === "object" && value
      ? fc.record(
          Object.fromEntries(Object.entries(value).map(([key, each]) => [key, mistyped(each)])),
        )
      : fc.constant(value);
  return fc.oneof(
    { weight: 24, arbitrary: kept },
    fc.constantFrom(...AWKWARD),
    fc.jsonValue({ maxDepth: 2 }),
  );
}

const spoilt = (value: unknown) =>
  fc.oneof(damaged(value), mistyped(value).map(stringifyJson).map(bytesOf));

function fileWriter(): (name: string, content: unknown) => SourceFile {
  const folder = folderWith({});
  return (name, content) => {
    const path = join(folder, name.replaceAll("/", "_"));
    writeFileSync(path, bytesOf(content));
    return { name, path, size: bytesOf(content).length };
  };
}

/**
 * Every input gives a result or a UserError. Some must give a result, or only the first check was
 * reached.
 */
async function survives(
  inputs: fc.Arbitrary<Buffer>,
  read: (bytes: Buffer) => unknown,
  numRuns = RUNS.numRuns,
): Promise<void> {
  let results = 0;
  const property = fc.asyncProperty(inputs, async (bytes) => {
    try {
      await read(bytes);
      results++;
    } catch (error) {
      if (!isUserError(error)) throw error;
    }
  });
  await fc.assert(property, { ...RUNS, numRuns });
  expect(results).toBeGreaterThan(0);
}

const PLACE = { page: 1, bbox: [0.1, 0.1, 0.2, 0.2] };
const OUTPUT = { total: 1, rows: [{ item: "é" }] };
const CITATIONS = [{ field_path: "total", ...PLACE }];
const RECORD = {
  id: "g/a",
  output: OUTPUT,
  citations: CITATIONS,
  cost_usd: 1,
  pages: 2,
  error: null,
};
const RECORDS = [RECORD, { id: "b", output: [OUTPUT] }];
const WIDE_SHEET = `Title\nid,file,total,rows.item,total_correct,cost\n1,a,"1,250.5",é,True,1\n,,,x,,\n2,b,7,,False,\n`;
const LONG_SHEET = "bill,field,predicted,actual\na,total,1,2\na,rows.item,é,x\nb,total,7,7\n";
const RULES = { total: { evidence: [{ ...PLACE, value: 1 }], normalizers: ["case_insensitive"] } };
const SIDECAR = {
  data_schema: { properties: { a: {} } },
  expected_output: OUTPUT,
  tags: ["a:b"],
  _field_rules: RULES,
  test_rules: [{ type: "extract_field", field_path: "total", bboxes: [PLACE], expected_value: 1 }],
  _established: { "": "agreed" },
};

it.each<[string, fc.Arbitrary<Buffer>]>([
  ["p.jsonl", fc.oneof(spoilt(RECORD), damaged(lines(...RECORDS)))],
  ["list.json", fc.oneof(spoilt(RECORDS), damaged(JSON.stringify(RECORDS, null, 1)))],
  ["keyed.json", spoilt({ a: OUTPUT, b: { output: OUTPUT } })],
  ["a.json", fc.oneof(spoilt(OUTPUT), spoilt(RECORD))],
  [
    "a.result.json",
    spoilt({
      request: { example_id: "a" },
      output: { extracted_data: OUTPUT, field_citations: CITATIONS },
      raw_output: { cost_usd: 1 },
    }),
  ],
  ["parts.json", spoilt({ gold: { a: OUTPUT }, results: { a: OUTPUT, b: { x: OUTPUT } } })],
  ["wide.csv", damaged(WIDE_SHEET)],
  ["long.csv", damaged(LONG_SHEET)],
  ["_errors.json", spoilt([{ example_id: "a", error: "x" }])],
])("reads or refuses any %s", (name, inputs) => {
  const write = fileWriter();
  return survives(inputs, (bytes) => [
    ...new PredictionReader([write(name, bytes)], { ids: ["g/a", "g/b"], schemaOf: () => SCHEMA }),
  ]);
});

it.each<[string, unknown, Record<string, unknown>]>([
  ["g/a.test.json", SIDECAR, {}],
  [
    "short.jsonl",
    {
      id: "a",
      pdf: "docs/short/a.pdf",
      tags: ["a:b"],
      data_schema: '{"properties": {"a": {}}}',
      expected_output: "{}",
      field_rules: JSON.stringify(RULES),
    },
    {},
  ],
  ["gold.json", { a: OUTPUT, b: { expected: OUTPUT } }, { "schema.json": SCHEMA }],
  ["labels.json", { gold: { a: OUTPUT }, results: [RECORD] }, { "schema.json": SCHEMA }],
  ["gold.csv", WIDE_SHEET, { "schema.json": SCHEMA, "a.pdf": "x" }],
  ["labels.csv", LONG_SHEET, { "schema.json": SCHEMA }],
  ["d/t/t-schema.json", SCHEMA, { "d/t/pdf+gold/a.gold.json": OUTPUT }],
  [
    "benchmark.json",
    { name: "N", rulebook: "unified", labels: { "a:b": "B", c: { d: "D" } } },
    { "g/a.test.json": SIDECAR },
  ],
])("reads or refuses a benchmark with any %s", (name, value, others) => {
  const write = fileWriter();
  const files = Object.entries(others).map(([other, content]) => write(other, content));
  return survives(typeof value === "string" ? damaged(value) : spoilt(value), (bytes) => {
    const { entries, rulebook } = readBenchmark([...files, write(name, bytes)]);
    for (const entry of entries) loadDocument(entry, rulebook);
  });
});

it("reads or refuses any table", () =>
  survives(damaged('Title\nProvider,Overall,Cost_Per_Page\n"A, b",95.5,0.1\nC,60,\n'), (bytes) =>
    readReported(bytes, "r.csv"),
  ));

it("reads or refuses any zip", async () => {
  const write = fileWriter();
  await survives(damaged(await zipOf({ "g/a.json": OUTPUT, "b.json": OUTPUT })), (bytes) =>
    withUnpacked([write("p.zip", bytes)], async () => {}),
  );
});

it("reads or refuses any workbook", async () => {
  const write = fileWriter();
  const day = { value: new Date("2024-04-03"), type: Date, format: "dd/mm/yyyy" };
  const good = await writeExcelFile([
    ["file", "total", "rows.item"],
    [{ value: "a", rowSpan: 2 }, 1.5, day],
    [null, null, "é"],
  ]).toBuffer();
  // Damage to the zip would seldom get past its checks, so the tab's XML is damaged.
  const parts: Record<string, Buffer> = {};
  const zip = await yauzl.openPromise(write("good.xlsx", good).path);
  for await (const entry of zip.eachEntry())
    if (!entry.fileName.endsWith("/"))
      parts[entry.fileName] = await buffer(await zip.openReadStreamPromise(entry));
  const tab = "xl/worksheets/sheet1.xml";
  const read = (bytes: Buffer) =>
    withUnpackedAnswers([write("run.xlsx", bytes)], async (files) => [
      ...new PredictionReader(files, { ids: ["g/a"], schemaOf: () => SCHEMA }),
    ]);
  const readTab = async (xml: Buffer) => read(await zipOf({ ...parts, [tab]: xml }));
  await survives(damaged(parts[tab]), readTab, RUNS.numRuns / 3);
});

it("reads or refuses any form", () => {
  const part = (more: string) =>
    `--B\r\nContent-Disposition: form-data; name="file"${more}\r\n\r\n{}\r\n`;
  const headers = { "content-type": "multipart/form-data; boundary=B" };
  return survives(
    damaged(`${part('; filename="a.json"')}${part("")}${part('; filename="b.json"')}--B--\r\n`),
    (bytes) =>
      withForm(
        new Request("http://localhost/", { method: "POST", headers, body: new Uint8Array(bytes) }),
        async () => {},
      ),
  );
});

it("reads back any JSON, with its big integers and no repeated key", () => {
  const big = fc.bigInt({ min: 2n ** 53n, max: 10n ** 40n });
  const property = fc.property(fc.json({ stringUnit: "binary" }), big, (text, integer) => {
    const parsed = parseJsonBytes(Buffer.from(`[${text}, -${integer}]`), "f", () =>
      expect.unreachable(),
    );
    const [value, exact] = (parsed as { value: Json[] }).value;
    expect(
      JSON.stringify(value, (_, each: Json) => (typeof each === "bigint" ? Number(each) : each)),
    ).toBe(text);
    expect(exact).toBe(-integer);
  });
  fc.assert(property, RUNS);
});

it("finds any repeated key, and splits any objects where they were joined", () => {
  const write = fileWriter();
  const text = fc.string({ unit: fc.constantFrom(...SPLINTERS) });
  const property = fc.property(
    text,
    fc.array(fc.dictionary(text, fc.oneof(text, fc.dictionary(text, text)))),
    fc.constantFrom("", "\n", ",\r\n"),
    fc.nat(2),
    (key, objects, joint, indent) => {
      const texts = objects.map((object) => JSON.stringify(object, null, indent));
      const file = write("p", texts.join(joint));
      expect([...splitObjects(file)].map((piece) => readBytes(file, piece).toString())).toEqual(
        texts,
      );

      const found: string[] = [];
      parseJson(
        `{${JSON.stringify(key)}: [${texts.join()}], ${JSON.stringify(key)}: 1}`,
        "f",
        (repeat) => found.push(repeat.key),
      );
      expect(found).toEqual([key]);
    },
  );
  fc.assert(property, RUNS);
});
