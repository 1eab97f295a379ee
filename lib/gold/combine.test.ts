import { describe, expect, test } from "vitest";
import { combineAnswers, combinePredictions } from "./combine";

const text = { type: ["string", "null"] };
const number = { type: ["number", "null"] };
const object = (properties) => ({ type: ["object", "null"], properties });
const schema = object({
  payer: text,
  total: number,
  address: object({ city: text }),
  rows: { type: "array", items: object({ code: text, item: text, amount: number }) },
});
const row = (code, amount) => ({ code, item: `Item ${code}`, amount });

describe.for(["declared", "unified"])("under the %s rules", (rulebook) => {
  const combine = (...outputs) =>
    combineAnswers(
      schema,
      outputs.map((output) => output && { output }),
      rulebook,
    );

  test("most systems win, a tie goes to the earliest, and confidence is the share", () => {
    const { output, confidence } = combine(
      { payer: "Aetna", total: 1 },
      { payer: "Cigna", total: 2 },
      { payer: "Cigna", total: 3 },
    );
    expect(output).toEqual({ payer: "Cigna", total: 1 });
    expect(confidence).toEqual({ payer: 2 / 3, total: 1 / 3 });
    expect(combine({ total: 1 }, { total: 2 }, { total: 2 }, { total: 1 }).output.total).toBe(1);
  });

  test("a blank is a vote, however it is written", () => {
    const full = { payer: "Aetna", total: 5, address: { city: "Oslo" } };
    const blank = { payer: null, total: 5, address: null };
    expect(combine(full, blank, { total: 5 })).toMatchObject({
      output: blank,
      confidence: { payer: 2 / 3, total: 1 },
    });
    expect(combine(blank, full).output).toEqual(blank);
    expect(combine(full, blank).output).toEqual(full);
    expect(combine({ total: 5 }, { total: null }, { total: null }).output).toEqual({ total: null });
  });

  test("rows are aligned first, and one that most lack is left out", () => {
    const { output, confidence } = combine(
      { rows: [row("A1", 10), row("B2", 99), row("C3", 30), row("Z9", 7)] },
      { rows: [row("C3", 30), row("B2", 20), row("A1", 10), row("D4", 40)] },
      { rows: [row("D4", 40), row("B2", 20), row("C3", 30)] },
    );
    const scores = output.rows.map(({ code, amount }, at) => [
      code,
      amount,
      confidence[`rows[${at}].amount`],
    ]);
    expect(scores.sort()).toEqual([
      ["A1", 10, 2 / 3],
      ["B2", 20, 2 / 3],
      ["C3", 30, 1],
      ["D4", 40, 2 / 3],
    ]);
  });

  test("a system with no answer has no vote, and a lone answer is not sure", () => {
    expect(combine(undefined, {}, { total: 5 })).toMatchObject({
      output: { total: 5 },
      confidence: { total: 1 / 3 },
    });
    expect(combine(undefined, undefined)).toBeUndefined();
  });

  test("a value keeps the citation of a system that gives it", () => {
    const cited = (total, page) => ({
      output: { total },
      citations: [{ field_path: "total", page }],
    });
    const { citations } = combineAnswers(schema, [cited(1, 7), cited(2, 3), cited(2, 3)], rulebook);
    expect(citations).toMatchObject([{ field_path: "total", page: 3 }]);
  });
});

test("values agree as the field's rules say, a tuple goes by position, and a skipped field stays", () => {
  const own = object({
    day: { type: "string", format: "date" },
    pair: { type: "array", prefixItems: [number, number] },
    note: { ...text, evaluation_config: "skip" },
  });
  const outputs = [
    { day: "2024-03-09", pair: [1, 2], note: "x" },
    { day: "2024-03-08", pair: [2, 1], note: "y" },
    { day: "8 March 2024", pair: [2, 2], note: "y" },
  ];
  const answers = outputs.map((output) => ({ output }));
  expect(combineAnswers(own, answers, "declared").output).toEqual({
    day: "2024-03-08",
    pair: [2, 2],
    note: "y",
  });
});

test("costs add up, a failure is paid for, and an unknown cost stays unknown", () => {
  const usage = (costUsd, latencyMs) => ({ id: "a", file: "", costUsd, latencyMs, pages: 2 });
  const answer = { output: { total: 1 } };
  const failure = { status: "failed", cause: "provider error", message: "Overloaded" };
  const combine = (...predictions) => combinePredictions(schema, predictions, "declared");
  expect(
    combine({ ...usage(0.1, 900), failure }, { ...usage(0.2, 400), answer, costEstimated: true }),
  ).toMatchObject({ answer, costUsd: 0.3, costEstimated: true, latencyMs: 900, pages: 2 });
  expect(combine({ ...usage(0.1), answer }, { ...usage(null), answer }).costUsd).toBeNull();
  expect(combine(undefined, { ...usage(0.1), failure })).toMatchObject({ failure, costUsd: 0.1 });
  expect(combine(undefined, undefined)).toBeUndefined();
});
