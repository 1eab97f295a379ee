import { expect, it } from "vitest";
import { scorePrediction } from "../../evaluate/score-prediction";
import { diagnose, truncatedLists } from "./diagnosis";

const object = (properties) => ({ type: "object", properties });
const NUMBER = { type: "number" };
const SCHEMA = object({
  name: { type: "string" },
  total: NUMBER,
  rows: { type: "array", items: object({ n: NUMBER }) },
});

const rows = (count) => Array.from({ length: count }, (_, at) => ({ n: at + 1 }));
const gold = (count) => ({ name: "Acme", total: 7, rows: rows(count) });
const result = (id, expected, prediction, schema = SCHEMA) =>
  scorePrediction({ id, schema, gold: expected, rules: [] }, prediction, "declared", null);
const answered = (id, expected, output, schema) =>
  result(id, expected, { answer: { output } }, schema);

it("counts cells only in answered documents, and the rest by their cause", () => {
  const timedOut = { failure: { status: "failed", cause: "timeout" } };
  const diagnosis = diagnose([
    answered("a", gold(2), { ...gold(2), total: "many", note: "x" }),
    answered("b", gold(3), { total: 8, rows: rows(1) }),
    answered("c", gold(1), gold(4)),
    result("d", gold(50), undefined),
    result("e", gold(50), timedOut),
    result("f", gold(50), timedOut),
  ]);
  // Correct: a's name and 2 rows, b's 1 row, and c's name, total and 1 row.
  expect(diagnosis.verdicts).toMatchObject({ correct: 7, wrong: 2, omitted: 3, hallucinated: 3 });
  expect(diagnosis.failures).toEqual([
    ["timeout", 2],
    ["schema violation", 1],
    ["no prediction", 1],
  ]);
  expect(diagnosis).toMatchObject({ wrongTypes: 1, inventedKeys: 1, omissionsByThird: null });
  expect(diagnosis.worstFields).toMatchObject([
    { field: "rows[].n", omitted: 2, hallucinated: 3, worstIn: "c" },
    { field: "total", wrong: 2, worstIn: "a" },
    { field: "name", omitted: 1, worstIn: "b" },
  ]);
});

it("calls a list truncated when under four fifths of five or more rows came", () => {
  const results = [
    answered("too short to tell", gold(4), gold(1)),
    answered("four fifths", gold(10), gold(8)),
    answered("least share", gold(5), gold(1)),
    answered("most rows lost", gold(20), gold(15)),
    result("skipped", gold(99), undefined),
  ];
  const truncated = results.filter((each) => truncatedLists(each).length);
  expect(truncated.map(({ id }) => id)).toEqual(["least share", "most rows lost"]);
});

it("shows omissions by third of the schema, each field counting once", () => {
  const keys = [..."abcdefgh"];
  const filled = (some, value) => Object.fromEntries(some.map((key) => [key, value]));
  const schema = object({ ...filled(keys, NUMBER), rows: SCHEMA.properties.rows });
  const expected = { ...filled(keys, 1), rows: rows(100) };
  const output = { ...filled([..."abcdeg"], 1), rows: rows(50) };
  // Of d, e and f, one is omitted. Of g, h and the rows: none, all and half.
  expect(diagnose([answered("a", expected, output, schema)]).omissionsByThird).toEqual([
    0,
    1 / 3,
    0.5,
  ]);
});
