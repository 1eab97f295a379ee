import { expect, test } from "vitest";
import { atPagePrice, spreadCost, summarize } from ".";
import { scoreDocument } from "./score-document";

const result = (more) => ({
  status: "scored",
  valid: true,
  exact: true,
  valueF1: 0.75,
  cells: { correct: 3, expected: 5, predicted: 3 },
  word: null,
  page: null,
  records: { found: 0, expected: 0 },
  fields: { passed: 3, total: 4 },
  costUsd: null,
  latencyMs: null,
  pages: null,
  ...more,
});
const missing = result({
  status: "missing",
  valid: false,
  valueF1: 0,
  cells: { correct: 0, expected: 5, predicted: 0 },
});

test("each figure is taken over the documents that have it, and a missing one scores zero", () => {
  expect(
    summarize([
      result({ costUsd: 1, pages: 1, latencyMs: 3000, page: { hits: 1, expected: 3, claims: 1 } }),
      result({
        costUsd: 2,
        pages: 4,
        valid: false,
        records: { found: 1, expected: 4 },
        perfectRecords: 1,
      }),
      result({ exact: false }),
      missing,
    ]),
  ).toEqual({
    criticalF1: null,
    documents: 4,
    attempted: 3,
    valueF1: 0.5625,
    perfectRate: 0,
    perfectRecords: 0.25,
    precision: 0.75,
    recall: expect.closeTo(0.45),
    wordF1: null,
    pageF1: 0.5,
    completeness: 0.25,
    validRate: 0.5,
    passRate: 6 / 16,
    validPassRate: 6 / 8,
    costPerPage: 0.75,
    costPerCorrect: 0.5,
    billPerPage: 0.6,
    estimatedShare: 0,
    costCoverage: 2 / 3,
    latencySeconds: 3,
    exact: false,
  });
});

test.each([
  [
    [1, 3, null],
    [2, 6, 4],
  ],
  [
    [0, 0, null],
    [4, 4, 4],
  ],
])("a total cost is spread over attempted documents of %j pages", (pages, costs) => {
  const { results } = spreadCost([...pages.map((count) => result({ pages: count })), missing], 12);
  expect(results.map(({ costUsd }) => costUsd)).toEqual([...costs, null]);
});

test("a total cost yields to stated ones, unless they are too few for the chart", () => {
  const results = [...Array(9).fill(result({ costUsd: 0 })), result()];
  expect(spreadCost(results, 12)).toEqual({ results, spread: false });
  expect(spreadCost(results.slice(8), 12).results.map(({ costUsd }) => costUsd)).toEqual([6, 6]);
});

test("an estimate yields to a total cost and to a page price", () => {
  const results = [result({ costUsd: 1, costEstimated: true }), result({ costUsd: 1 }), missing];
  expect(summarize(results).estimatedShare).toBe(0.5);
  expect(summarize(spreadCost(results, 12).results).estimatedShare).toBe(0);
  expect(summarize(atPagePrice(results, 2))).toMatchObject({ costPerPage: 2, estimatedShare: 0 });
});

test("critical fields have a figure of their own, over the documents that have any", () => {
  const text = { type: "string" };
  const rows = { type: "array", "x-critical": true, items: { properties: { sku: text } } };
  const schema = { properties: { total: { ...text, "x-critical": true }, totals: text, rows } };
  const score = (gold, output) => ({
    ...scoreDocument({ schema, gold, rules: [] }, output && { output }, "declared"),
    status: output ? "scored" : "missing",
  });
  const gold = { total: "1", totals: "x", rows: [{ sku: "a" }, { sku: "b" }] };
  const half = score(gold, { total: "1", totals: "y" });
  expect(half.critical).toEqual({ correct: 1, expected: 3, predicted: 1 });
  const without = score({ totals: "x" }, { totals: "y" });
  expect(summarize([half, without, score(gold)]).criticalF1).toBe(0.25);
  expect(summarize([without]).criticalF1).toBeNull();
});

test("a record is perfect only with every value right, and an extra one costs nothing", () => {
  const text = { type: "string" };
  const row = { type: "object", properties: { a: text, b: text } };
  const schema = { type: "object", properties: { rows: { type: "array", items: row } } };
  const rows = ["p", "q", "r", "s"].map((a) => ({ a, b: a === "r" ? null : `${a}!` }));
  const given = [rows[0], { a: "q", b: "?" }, { a: "r", b: "invented" }, rows[0]];
  const score = scoreDocument(
    { schema, gold: { rows }, rules: [] },
    { output: { rows: given } },
    "unified",
  );
  expect([score.perfectRecords, score.records.expected]).toEqual([1, 4]);
});
