// Libraries that the built command holds, and loads only when it needs them.
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { PROVIDER_NAMES } from "../lib/extractors/models/name";
import { SERVICES } from "../lib/extractors/services";
import { pdfOf } from "../lib/extractors/testing/fixtures";
import { startServiceStandIn } from "../lib/extractors/testing/service-stand-in";
import { startStandIn } from "../lib/extractors/testing/stand-in";
import { folderWith, lines } from "../lib/formats/test-files";
import { cli, tryCli } from "../lib/testing/site";

const schema = { type: "object", properties: { total: { type: "number" } } };

async function summaryOf(folder) {
  const paths = [join(folder, "benchmark"), join(folder, "run.jsonl")];
  return JSON.parse(await cli({}, "score", ...paths, "--json")).summary;
}

test("it checks a pattern", async () => {
  const folder = folderWith({
    "benchmark/schema.json": { properties: { code: { type: "string", pattern: "^a+$" } } },
    "benchmark/gold/good.json": { code: "a" },
    "benchmark/gold/bad.json": { code: "a" },
    "run.jsonl": lines(
      { id: "good", output: { code: "aa" } },
      { id: "bad", output: { code: "b" } },
    ),
  });
  expect((await summaryOf(folder)).validRate).toBe(0.5);
});

test("it reads a workbook", async () => {
  const rows = [
    ["file", "total"],
    ["a", 12],
    ["b", 13],
  ];
  const folder = folderWith({
    "benchmark/schema.json": schema,
    "benchmark/gold.xlsx": await writeExcelFile(rows).toBuffer(),
    "run.jsonl": lines({ id: "a", output: { total: 12 } }, { id: "b", output: { total: 12 } }),
  });
  expect((await summaryOf(folder)).valueF1).toBe(0.5);
  // `score` is bundled apart from the other commands.
  expect((await tryCli({}, "lint", join(folder, "benchmark"))).stdout).toContain("2 documents");
});

async function scoreOfRun(standIn, extractor) {
  onTestFinished(standIn.close);
  const folder = folderWith({
    "benchmark/schema.json": schema,
    "benchmark/a.pdf": Buffer.from(await pdfOf("Total 12")),
    "benchmark/gold/a.json": { total: 12 },
  });
  const options = ["--extractor", extractor, "--out", join(folder, "run.jsonl")];
  await cli(standIn.env, "run", join(folder, "benchmark"), ...options);
  return (await summaryOf(folder)).valueF1;
}

test.each(PROVIDER_NAMES)("it asks a model of %s", async (provider) => {
  const standIn = await startStandIn(() => ({ text: '{"total": 12}' }));
  expect(await scoreOfRun(standIn, `${provider}:model`)).toBe(1);
});

test.each([...SERVICES.keys()])("it calls %s", async (name) => {
  const standIn = await startServiceStandIn(name, { answer: () => ({ total: 12 }) });
  expect(await scoreOfRun(standIn, name)).toBe(1);
});
