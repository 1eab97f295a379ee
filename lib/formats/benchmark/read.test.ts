import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readBytes } from "../disk/files";
import { bytesOf, folderWith, lines, refusal, SCHEMA, zipOf, type Files } from "../test-files";
import { loadDocument, withBenchmark } from "./read";
import { readSidecar, writeSidecar } from "./sidecars";

function readAt(path: string) {
  return withBenchmark(path, async ({ entries, ...info }) => ({
    ...info,
    ...{ found: undefined, layout: undefined, picks: undefined },
    documents: entries.map((entry) => ({
      ...loadDocument(entry, info.rulebook).document,
      pdf: entry.file && readBytes(entry.file).toString(),
    })),
  }));
}
const read = (files: Files) => readAt(folderWith(files));
const inside = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [folder + name, content]));

const GOLD = { total: 9007199254740993n };
const PLACE = { page: 2, bbox: [0.1, 0.2, 0.3, 0.05] };
const RULE = {
  evidence: [{ ...PLACE, value: 5, quote: "five", coarse: true }],
  normalizers: ["case_insensitive"],
};
const RULES = [{ field_path: "total", ...RULE }];
const DECLARED = { properties: { total: { type: "number", evaluation_config: "number_exact" } } };
const sidecar = (more: object = {}) => ({ data_schema: SCHEMA, expected_output: GOLD, ...more });
const row = (stem: string, more: object = {}) => ({
  id: "row",
  pdf: `docs/short/${stem}.pdf`,
  data_schema: JSON.stringify(SCHEMA),
  expected_output: bytesOf(GOLD).toString(),
  ...more,
});
const plain = { schema: SCHEMA, gold: GOLD, rules: [], tags: [], pdf: undefined };

describe.each<[string, Files, object]>([
  [
    "sidecars",
    {
      "short/[a] v1.2.test.json": sidecar({
        tags: ["challenge:T1.a", "scanned"],
        _field_rules: { total: RULE },
        other: 1,
      }),
      "short/[A] v1.2.PDF": "pdf",
      "short/e\u0301.test.json": `\uFEFF${bytesOf(sidecar()).toString()}\r\n`,
    },
    {
      rulebook: "unified",
      tagsLength: false,
      documents: [
        {
          ...plain,
          id: "short/[a] v1.2",
          rules: RULES,
          tags: ["challenge:T1", "challenge:T1.a", "tag:scanned"],
          pdf: "pdf",
        },
        { ...plain, id: "short/é" },
      ],
    },
  ],
  [
    "hub rows",
    {
      "short.jsonl": lines(
        row("dict", { field_rules: JSON.stringify({ total: RULE }), tags: ["domain:D1"] }),
        " ",
        row("list", { field_rules: JSON.stringify(RULES) }),
      ).replaceAll("\n", "\r\n"),
      "long.jsonl": lines(row("absent"), row("empty", { field_rules: "" })),
      "docs/short/dict.pdf": "pdf",
      "runs/short.jsonl": lines({ id: "short/dict", output: {} }),
    },
    {
      rulebook: "unified",
      tagsLength: false,
      timeLimitSeconds: 1800,
      documents: [
        { ...plain, id: "long/absent" },
        { ...plain, id: "long/empty" },
        { ...plain, id: "short/dict", rules: RULES, tags: ["domain:D1"], pdf: "pdf" },
        { ...plain, id: "short/list", rules: RULES },
      ],
    },
  ],
  [
    "schema folders",
    {
      "dataset/finance/10k/10k-schema.json": SCHEMA,
      "dataset/finance/10k/pdf+gold/a.b.gold.json": GOLD,
      "dataset/finance/10k/pdf+gold/a.b.pdf": "pdf",
    },
    {
      rulebook: "declared",
      tagsLength: true,
      documents: [
        { ...plain, id: "finance/10k/a.b", tags: ["domain:finance", "type:10k"], pdf: "pdf" },
      ],
    },
  ],
])("%s", (_, files, expected) => {
  it.each(["", "repo-main/data/"])("in a folder and in a zip, under %j", async (folder) => {
    const enclosed = inside(folder, files);
    const zip = await zipOf({ ...enclosed, ...inside("__MACOSX/", enclosed) });
    expect(await read(enclosed)).toEqual({ labels: {}, ...expected });
    expect(await readAt(join(folderWith({ "b.zip": zip }), "b.zip"))).toEqual({
      labels: {},
      ...expected,
    });
  });
});

it("reads a list of rules, in the older form too, and passes over other types", async () => {
  const test_rules = [
    { type: "extract_field", ...RULES[0] },
    { type: "array_length", field_path: "rows" },
    { type: "extract_field", field_path: "name", bboxes: [PLACE], expected_value: "Ada" },
    { type: "extract_field", field_path: "rows[0].item", expected_value: "oar" },
  ];
  expect((await read({ "g/a.test.json": sidecar({ test_rules }) })).documents[0]!.rules).toEqual([
    ...RULES,
    { field_path: "name", evidence: [{ ...PLACE, value: "Ada" }] },
    { field_path: "rows[0].item", evidence: [{ value: "oar" }] },
  ]);
});

it("reads back the sidecar that it writes", () => {
  const document = readSidecar(
    "a",
    bytesOf(sidecar({ tags: ["a:b"], test_rules: RULES, _established: { "": "agreed" } })),
    "a",
  );
  expect(readSidecar("a", Buffer.from(writeSidecar(document)), "a")).toEqual({
    ...plain,
    id: "a",
    tags: ["a:b"],
    rules: RULES,
    provenance: { "": "agreed" },
  });
});

describe("benchmark.json", () => {
  it("describes the benchmark, and marks the folder that ids start from", async () => {
    const labels = { "domain:D1": "Money", kind: { po: "Orders" } };
    const info = {
      name: " Forms ",
      description: "D",
      license: "MIT",
      citation: "C",
      rulebook: "declared",
      labels,
      judge: "p:m",
    };
    expect(await read({ "b/Benchmark.JSON": info, "b/x/y/a.test.json": sidecar() })).toMatchObject({
      name: "Forms",
      description: "D",
      licence: "MIT",
      citation: "C",
      rulebook: "declared",
      judge: "p:m",
      labels: { "domain:D1": "Money", "kind:po": "Orders" },
      documents: [{ id: "x/y/a" }],
    });
  });

  it("overrides the rulebook that schemas suggest, and gives way to the caller", async () => {
    const files = {
      "g/a.test.json": sidecar(),
      "g/b.test.json": sidecar({ data_schema: DECLARED }),
    };
    const overridden = folderWith({ ...files, "benchmark.json": { rulebook: "unified" } });
    expect((await read(files)).rulebook).toBe("declared");
    expect((await readAt(overridden)).rulebook).toBe("unified");
    expect(await withBenchmark(overridden, async ({ rulebook }) => rulebook, "declared")).toBe(
      "declared",
    );
  });
});

it.each<[string, Files, RegExp]>([
  ["no layout", { "a.pdf": "pdf" }, /No benchmark was found. Expected a schema.json/],
  [
    "broken JSON",
    { "g/a.test.json": '{\n"tags": [],\n}' },
    /g\/a.test.json, line 3: it has a trailing comma/,
  ],
  ["no schema", { "g/a.test.json": { expected_output: {} } }, /g\/a.test.json has no schema/],
  [
    "a dangling reference",
    { "g/a.test.json": sidecar({ data_schema: { $ref: "#/x" } }) },
    /The schema of g\/a.*leads nowhere/,
  ],
  [
    "a bad box",
    { "g/a.test.json": sidecar({ _field_rules: { total: { evidence: [{ bbox: [1] }] } } }) },
    /rule for total needs evidence/,
  ],
  [
    "a rule that is text",
    { "g/a.test.json": sidecar({ test_rules: ["total"] }) },
    /every rule must be an object/,
  ],
  [
    "tags as an object",
    { "g/a.test.json": sidecar({ tags: { domain: "D1" } }) },
    /a tag must be text/,
  ],
  ["NUL in a tag", { "g/a.test.json": sidecar({ tags: ["a:\0"] }) }, /a tag holds a NUL/],
  [
    "half a surrogate pair in an id",
    { "short.jsonl": lines(row("\ud800")) },
    /id holds a NUL or half/,
  ],
  ["an id that climbs", { "short.jsonl": lines(row("..\\a")) }, /cannot be a document's id/],
  [
    "one id twice",
    { "short.jsonl": lines(row("a"), row("a")) },
    /two documents with the id "short\/a"/,
  ],
  ["a broken row", { "short.jsonl": lines(row("a"), '{"id":') }, /short.jsonl, line 2.*cut off/],
  [
    "gold without a schema",
    { "d/t/pdf+gold/a.gold.json": {} },
    /d\/t\/ must hold one \*-schema.json, but holds none/,
  ],
  [
    "an unknown rulebook",
    { "a.test.json": sidecar(), "benchmark.json": { rulebook: "strict" } },
    /"strict". Choose unified or declared/,
  ],
])("refuses %s", (_, files, message) =>
  expect(read(files)).rejects.toMatchObject(refusal("bad_input", message)),
);

it("refuses deep nesting in gold and anywhere in evidence", async () => {
  const deep: unknown = JSON.parse("[".repeat(65) + "]".repeat(65));
  for (const more of [
    { expected_output: deep },
    { _field_rules: { total: { evidence: [{ note: deep }] } } },
  ])
    await expect(read({ "a.test.json": sidecar(more) })).rejects.toMatchObject(
      refusal("too_large", /64 levels/),
    );
});
