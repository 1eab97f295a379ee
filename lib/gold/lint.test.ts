import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { listPath, withScratch } from "../formats/disk/files";
import { hasSharedData, SHARED_DATA } from "../testing/shared-data";
import { lintDocument } from "./lint";
import { lintBenchmark } from "./lint-benchmark";

const row = {
  type: "object",
  properties: { name: { type: "string" }, amount: { type: "number" } },
};
const schema = {
  type: "object",
  properties: {
    title: { type: "string" },
    "a.b": { type: "string" },
    tags: { type: "array", items: { type: "string" } },
    extras: { type: "object", additionalProperties: { type: "string" } },
    rows: { type: "array", items: row },
  },
};
const gold = {
  title: "Rent roll",
  "a.b": "x",
  tags: ["t"],
  extras: { any: "y" },
  rows: [{ name: "Ash", amount: 1 }],
};

function lint(document, context = {}) {
  return lintDocument(
    { id: "g/d", tags: [], schema, gold, rules: [], ...document },
    { rulebook: "unified", extension: "pdf", pages: 2, ...context },
  );
}
const brief = (findings) => findings.map(({ cause, path }) => [cause, path]);
const rule = (field_path, ...evidence) => ({ rules: [{ field_path, evidence }] });

describe("lintDocument", () => {
  it.each(["unified", "declared"])("finds nothing in a sound document under %s", (rulebook) => {
    const evidence = [{ page: 2, bbox: [0.5, 0.5, 0.5, 0.5] }];
    const sound = ["title", "a.b", "rows[0].amount"].map((field_path) => ({
      field_path,
      evidence,
    }));
    expect(lint({ rules: sound }, { rulebook })).toEqual([]);
    expect(lint({ gold: null }, { rulebook })).toEqual([]);
    expect(
      lint({ gold: { ...gold, title: null }, ...rule("title", { page: 1 }) }, { rulebook }),
    ).toEqual([]);
  });

  it.each([
    ["gold breaks its schema", "title", { gold: { ...gold, title: 3 } }],
    ["gold wrapped in a list", "", { gold: [gold] }],
    ["gold wrapped in a list", "events", { gold: { events: [gold] } }],
    ["gold wrapped in a list", "events", { gold: { title: "Meet", events: [gold, gold] } }],
    ["unreachable gold key", "notes", { gold: { ...gold, notes: [{ title: "x" }] } }],
    [
      "unreachable gold key",
      "rows[0].__proto__",
      { gold: JSON.parse('{"rows": [{"__proto__": 1}]}') },
    ],
    ["rule path not in the gold", "rows[1].name", rule("rows[1].name")],
    ["rule names no cell", "tags[0]", rule("tags[0]")],
    ["box off the page", "title", rule("title", { page: 1, bbox: [0.6, 0.1, 0.5, 0.1] })],
    ["box off the page", "title", rule("title", { page: 1, bbox: [-0.1, 0.1, 0.5, 0.1] })],
    ["unusable box", "title", rule("title", { page: 1, bbox: [0.1, 0.1, 0, 0.1] })],
    ["unusable box", "title", rule("title", { bbox: [0.1, 0.1, 0.1, 0.1] })],
    ["no such page", "title", rule("title", { page: 0 })],
    ["no such page", "title", rule("title", { page: 3 })],
    [
      "unknown normalizer",
      "title",
      { rules: [{ field_path: "title", evidence: [], normalizers: ["soundex"] }] },
    ],
    [
      "broken schema",
      "#/properties/title",
      { schema: { properties: { title: { $ref: "#/nowhere" } } } },
    ],
  ])("finds %s at %j", (cause, path, document) => {
    expect(brief(lint(document))).toEqual([[cause, path]]);
  });

  it("goes on past an unknown metric", () => {
    const properties = { title: { type: "string", evaluation_config: "vibes" } };
    expect(
      brief(lint({ schema: { properties }, gold: { title: 3 } }, { rulebook: "declared" })),
    ).toEqual([
      ["unknown metric", "#/properties/title"],
      ["gold breaks its schema", "title"],
    ]);
  });

  it("tells a missing PDF from an unreadable one", () => {
    expect(brief(lint({}, { extension: undefined, pages: null }))).toEqual([["missing PDF", ""]]);
    expect(brief(lint({}, { pages: null }))).toEqual([["unreadable PDF", ""]]);
  });

  it("counts a fault that is repeated over a long list", () => {
    const rows = Array.from({ length: 77_400 }, (_, at) => ({
      name: "x",
      amount: at % 2 ? "1" : 1,
      serial: at,
    }));
    const rules = rows.map((_, at) => ({ field_path: `rows[${at}].gone`, evidence: [] }));
    expect(lint({ gold: { rows }, rules }).map(({ path, count }) => [path, count])).toEqual([
      ["rows[1].amount", 38_700],
      ["rows[0].serial", 77_400],
      ["rows[0].gone", 77_400],
    ]);
  });

  it("stays short when every fault is different", () => {
    const findings = lint({
      gold: Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`key${at}`, 1])),
    });
    expect(findings).toHaveLength(26);
    expect(findings.reduce((sum, { count }) => sum + count, 0)).toBe(1000);
  });
});

describe("lintBenchmark", () => {
  it("finds a key that a sidecar has twice", () =>
    withScratch(async (folder) => {
      const sidecar = `{"data_schema": ${JSON.stringify(row)},\n"expected_output": {"amount": 1, "amount": 2}}`;
      await writeFile(join(folder, "a.test.json"), sidecar);
      const { findings } = await lintBenchmark(await listPath(folder));
      expect(findings[0]).toMatchObject({
        cause: "repeated key",
        message: 'Line 2 repeats the key "amount", and its last value counts.',
      });
    }));

  it("reports an unreadable sidecar, and still finds the rulebook from the others", () =>
    withScratch(async (folder) => {
      const data_schema = { properties: { title: { evaluation_config: "vibes" } } };
      await mkdir(join(folder, "g"));
      await writeFile(join(folder, "g/a.test.json"), '{"data_schema": {"evaluation_config": ');
      await writeFile(
        join(folder, "g/b.test.json"),
        JSON.stringify({ data_schema, expected_output: { title: "x" } }),
      );
      await writeFile(join(folder, "g/b.pdf"), "not a PDF");
      const { findings } = await lintBenchmark(await listPath(folder));
      expect(findings.map(({ document, cause }) => [document, cause])).toEqual([
        ["g/a", "unreadable document"],
        ["g/b", "unknown metric"],
        ["g/b", "unreadable PDF"],
      ]);
    }));
});

describe.skipIf(!hasSharedData)("the Contextual AI benchmark", () => {
  it("has 16 gold files that break their schema, and lacks one PDF", async () => {
    const { findings } = await lintBenchmark(await listPath(join(SHARED_DATA, "contextual")));
    const having = (cause) =>
      new Set(findings.filter((each) => each.cause === cause).map((each) => each.document));
    expect(having("gold breaks its schema").size).toBe(16);
    expect(having("gold wrapped in a list").size).toBe(0);
    expect([...having("missing PDF")]).toEqual(["academic/research/[zhao25] a survey of LLMs"]);
  });
});

it("a pattern that is never run is a finding", () => {
  const properties = { a: { pattern: "^(a)\\1$" }, b: { pattern: "^b+$" } };
  const document = { id: "d", tags: [], schema: { properties }, gold: null, rules: [] };
  expect(lintDocument(document, { rulebook: "unified", extension: "png", pages: 1 })).toMatchObject(
    [{ cause: "unchecked pattern", path: "#/properties/a" }],
  );
});
