import { expect, test } from "vitest";
import { scorePrediction } from "../../evaluate/score-prediction";
import { withinTimeLimit } from "../../scoring";
import { diagnose } from "./diagnosis";
import { lossesOf } from "./losses";

const object = (properties) => ({ type: "object", properties });
const NUMBER = { type: "number" };
const schema = object({
  total: NUMBER,
  rows: { type: "array", items: object({ a: NUMBER, b: NUMBER }) },
});
const rows = (count) => Array.from({ length: count }, (_, at) => ({ a: at + 1, b: at + 101 }));
const gold = { total: 7, rows: rows(2) };
const result = (id, prediction) =>
  scorePrediction({ id, schema, gold, rules: [] }, prediction, "declared", null);
const answered = (id, output) => result(id, { answer: { output } });

test("each loss is what the mean F1 would gain without it", () => {
  const losses = lossesOf([
    // 2 right of 5 expected and 3 given: 4/8. With the record, 8/10; with the total, 6/8.
    answered("short", { total: 8, rows: rows(1) }),
    // 5 right of 5 and 7: 10/12. Without the extra record, 1.
    answered("long", { total: 7, rows: rows(3) }),
    // 4 right of 5 and 4: 8/9. With the total, 1.
    answered("no total", { rows: rows(2) }),
    result("skipped", undefined),
  ]);
  expect(losses).toMatchObject([
    { kind: "unattempted", gain: 1 / 4, documents: 1 },
    {
      kind: "field",
      name: "total",
      gain: expect.closeTo((1 / 4 + 1 / 9) / 4, 12),
      wrong: 1,
      omitted: 1,
      documents: 2,
      worstIn: "short",
    },
    { kind: "short list", name: "rows", gain: expect.closeTo(0.3 / 4, 12), omitted: 2 },
    { kind: "long list", name: "rows", gain: expect.closeTo(1 / 6 / 4, 12), hallucinated: 2 },
  ]);
});

test("a late document is lost whole, and is not said to break the schema", () => {
  const late = withinTimeLimit({ ...answered("slow", { ...gold, total: 1 }), latencyMs: 2000 }, 1);
  const results = [late, answered("perfect", gold)];
  expect(lossesOf(results)).toMatchObject([{ kind: "late", gain: 0.5, worstIn: "slow" }]);
  expect(diagnose(results).failures).toEqual([["late", 1]]);
});
