import { expect, it } from "vitest";
import { lines, readUpload } from "../test-files";

const citation = { field_path: "total", page: 1, bbox: [0.1, 0.2, 0.3, 0.05] };
const result = (id: string, raw_output: object) => ({
  request: { example_id: id },
  output: { extracted_data: { total: 1 }, field_citations: [{ ...citation, reference_text: "1" }] },
  raw_output,
  latency_in_ms: 1200,
});

it("reads an output folder as it stands", async () => {
  const { predictions, problems } = await readUpload({
    "run/g/renamed.result.json": result("g/a", { cost_usd: 0.5, num_pages: 3 }),
    "run/g/a.raw.json": { request: { example_id: "g/a" } },
    "run/g/a.cost.json": { known_cost_usd: 0.5 },
    "run/g/a.jobLogs.json": [],
    "run/g/a.logs.jsonl": lines({ level: "info" }),
    "run/g/b.cost.json": { known_cost_usd: null },
    "run/g/b.error.raw.json": {},
    "run/traces/g/c.json": {},
    "run/_errors.json": [{ example_id: "g/b", error: "timed out" }],
    "run/_metadata.json": {},
    "run/_summary.json": {},
    "run/report.html": "<p>",
  });
  expect(predictions).toMatchObject([
    {
      id: "g/a",
      costUsd: 0.5,
      pages: 3,
      latencyMs: 1200,
      answer: { output: { total: 1 }, citations: [citation] },
    },
    { id: "g/b", failure: { status: "failed", message: "the run reported an error: timed out" } },
  ]);
  expect(problems).toEqual([expect.stringContaining("g/b scores zero (provider error)")]);
});

it("prefers a result to an earlier error, and lists an error without a document", async () => {
  const { outputs, problems } = await readUpload({
    "_errors.json": [{ example_id: "g/a", error: "x" }, { error: "y" }],
    "g/a.result.json": result("g/a", {}),
  });
  expect(outputs).toEqual({ "g/a": { total: 1 } });
  expect(problems.join("\n")).toMatch(
    /Item 2 needs an "example_id".*\n.*The error for g\/a is passed over/,
  );
});

it("does not take a part of a cost for the whole", async () => {
  const { predictions, problems } = await readUpload({
    "a.result.json": result("g/a", { cost_usd: 0.5, _cost_complete: false }),
  });
  expect(predictions[0]!.costUsd).toBeNull();
  expect(problems).toEqual([expect.stringContaining("marked incomplete")]);
});

it("goes by the name of a result that is cut off, or is a plain output", async () => {
  const { outputs } = await readUpload({
    "g/a.result.json": '{"request": {',
    "g/b.result.json": { total: 2 },
  });
  expect(outputs).toEqual({ "g/a": "cut off", "g/b": { total: 2 } });
});
