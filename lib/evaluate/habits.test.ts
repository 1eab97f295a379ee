import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { withBenchmark } from "../formats/benchmark/read";
import { listPath } from "../formats/disk/files";
import { folderWith, lines } from "../formats/test-files";
import { MISTAKES } from "../mistakes/kinds";
import { hasSharedData, SHARED_DATA } from "../testing/shared-data";
import { attemptedBy } from "./attempted";
import { scoreFiles } from "./score-files";
import { writingCells } from "./write-cells";

const text = { type: "string" };
const item = { type: "object", properties: { id: text, unit: text } };
const data_schema = {
  properties: { total: { type: "number" }, rows: { type: "array", items: item } },
};

const ledger = (size, start = "", total = 12.5) => ({
  total,
  rows: Array.from({ length: size }, (_, at) => ({ id: `r${at}`, unit: `${start}${100 + at}` })),
});
const benchmarkOf = (size) =>
  folderWith(
    Object.fromEntries(
      [..."abcd"].map((id) => [
        `g/${id}.test.json`,
        { data_schema, expected_output: ledger(size) },
      ]),
    ),
  );
const runOf = (outputs) =>
  listPath(
    folderWith({
      "p.jsonl": lines(...Object.entries(outputs).map(([id, output]) => ({ id, output }))),
    }),
  );
async function score(size, outputs, options = { habits: true }) {
  const files = await runOf(outputs);
  return withBenchmark(benchmarkOf(size), (read) => scoreFiles(read, files, options));
}

it("a habit's points are what mending it gains", async () => {
  const rest = { b: ledger(20, "", 99), c: ledger(18), d: ledger(20) };
  const { mistakes, summary } = await score(20, { a: ledger(20, "Unit ", 3), ...rest });
  const mended = await score(20, { a: ledger(20, "", 3), ...rest }, {});
  expect(mistakes.habits).toMatchObject([
    { kind: "extra-text", cells: 20, fields: ["rows[].unit"], remedy: { ignoreStart: "Unit " } },
  ]);
  expect(mistakes.habits[0].gain).toBeCloseTo(mended.summary.valueF1 - summary.valueF1, 12);
  expect(mended.mistakes).toBeUndefined();
});

it.each([
  ["19 cells in one document", { a: ledger(19, "Unit ") }, []],
  ["a field in two documents", { a: ledger(19, "", 1250), b: ledger(19, "", 1250) }, []],
  [
    "most of a field in three",
    { a: ledger(19, "", 1250), b: ledger(19, "", 1250), c: ledger(19, "", 1250) },
    ["is 100 times too large"],
  ],
])("habits among %s", async (_, outputs, ways) => {
  const right = Object.fromEntries([..."abcd"].map((id) => [id, ledger(19)]));
  const { mistakes } = await score(19, { ...right, ...outputs });
  expect(mistakes.habits.map(({ way }) => way)).toEqual(ways);
});

it("scores only what both runs answer, and writes those cells", async () => {
  const run = await runOf({ a: ledger(1), b: ledger(1, "", -12.5) });
  const baseline = await runOf({ b: ledger(1), c: ledger(1) });
  const path = join(folderWith({}), "cells.csv");
  const { summary } = await withBenchmark(benchmarkOf(1), (benchmark) => {
    const only = attemptedBy(benchmark, [run, baseline]);
    return writingCells(path, benchmark.rulebook, (onScored) =>
      scoreFiles(benchmark, run, { only, onScored }),
    );
  });
  expect(summary).toMatchObject({ documents: 1, attempted: 1 });
  expect(parse(readFileSync(path), { columns: true, bom: true })).toMatchObject([
    { document: "g/b", verdict: "wrong", kind: "sign", confidence: "" },
    { verdict: "correct", kind: "" },
    { verdict: "correct", kind: "" },
  ]);
});

it.skipIf(!hasSharedData)("names most of the mistakes in DocuBench's runs", async () => {
  const root = join(SHARED_DATA, "docubench");
  const kinds = [];
  for (const run of ["claude", "docupipe_high", "docupipe_standard", "extend", "gemini", "gpt"]) {
    const files = await listPath(join(root, "results", run));
    const report = await withBenchmark(root, (read) => scoreFiles(read, files, { habits: true }));
    kinds.push(...report.mistakes.kinds.filter(({ kind }) => MISTAKES[kind].verdict === "wrong"));
  }
  const cellsIn = (totals) => totals.reduce((sum, { cells }) => sum + cells, 0);
  const unnamed = cellsIn(kinds.filter(({ kind }) => kind === "different"));
  expect(unnamed / cellsIn(kinds)).toBeLessThanOrEqual(0.15);
});
