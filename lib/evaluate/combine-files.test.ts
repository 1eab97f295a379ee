import { join } from "node:path";
import { expect, test } from "vitest";
import { withBenchmark } from "../formats/benchmark/read";
import { listPath, withScratch } from "../formats/disk/files";
import { lines } from "../formats/test-files";
import { writeFiles } from "../testing/write-files";
import { combineFiles } from "./combine-files";
import { scoreFiles } from "./score-files";

const schema = {
  type: "object",
  properties: { date: { type: "string" }, total: { type: "number" } },
};
const record = (id, date, total) => ({ id, output: { date, total }, cost_usd: 0.25 });
const RUNS = {
  "a.jsonl": lines(record("one", "03/04/2024", 1), { id: "two", error: "Timed out", cost_usd: 0 }),
  "b.jsonl": lines(record("one", "2024-04-03", 2), record("two", "2024-12-25", 7)),
  "c.jsonl": lines(record("one", "2024-03-04", 2), record("two", "2024-12-25", 7)),
};

async function combined(folder, truth) {
  writeFiles(folder, RUNS);
  const files = { "schema.json": schema, "one.txt": "One", "two.txt": "Two", ...truth };
  const benchmark = writeFiles(join(folder, "benchmark"), files);
  const runs = [];
  for (const name in RUNS) runs.push({ name, files: await listPath(join(folder, name)) });
  let text = "";
  const write = (line) => (text += line);
  await withBenchmark(benchmark, (read) => combineFiles(read, runs, { write }));
  return text;
}

const DAY_FIRST = {
  "gold/one.json": { date: "03/04/2024", total: 2 },
  "gold/two.json": { date: "25/12/2024", total: 7 },
};

test("the file is the same whatever the ground truth says, and with none", async () => {
  const texts = [];
  for (const truth of [{}, DAY_FIRST, { "gold.csv": "id,total\none,9\ntwo,9\n" }])
    texts.push(await withScratch((folder) => combined(folder, truth)));
  expect(texts[0]).toContain('"confidence":{"date":0.6666666666666666');
  expect(new Set(texts).size).toBe(1);
});

test("it is scored as any run is, with its confidence and its cost", () =>
  withScratch(async (folder) => {
    writeFiles(folder, { "out.jsonl": await combined(folder, DAY_FIRST) });
    const files = await listPath(join(folder, "out.jsonl"));
    const report = await withBenchmark(join(folder, "benchmark"), (read) =>
      scoreFiles(read, files),
    );
    expect(report.problems).toEqual([]);
    expect(report.summary).toMatchObject({ valueF1: 1, confidence: { coverage: 1 } });
    expect(report.documents.map(({ costUsd }) => costUsd)).toEqual([0.75, 0.5]);
  }));
