import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { explainDocument } from "../scoring";
import { ExpectedValues } from "./expected-values";
import { findFaults } from "./faults";
import { MISTAKE_KINDS } from "./kinds";

const text = { type: "string", evaluation_config: "string_exact" };
const number = { type: "number" };

function faultsOf(schema, gold, output, rulebook = "declared") {
  const answer = output && { output };
  const cells = explainDocument({ schema, gold, rules: [] }, answer, rulebook);
  return findFaults(new ExpectedValues(gold), answer, (onCell) => cells.forEach(onCell)).faults;
}

test.each([
  [1250.5, "(1,250.50)", "sign", "has the opposite sign"],
  [0.07, 7, "scale", "is 100 times too large"],
  [108051.18, 108051, "rounded", "rounds the number"],
  [19.99, 20, "rounded", "rounds the number"],
  [711316, 711000, "rounded", "rounds the number"],
  [7.8, 7.8312, "rounded", "keeps decimals that the ground truth rounds away"],
  [37, 30, "misread", "reads “7” as “0”"],
  [123, 1234, "misread", "slips in “4”"],
  [6, 5, "different", "gives 5 in place of 6"],
  ["2015-09-08", "8 Sep", "date-part", "leaves out the year"],
  ["2015-09-08", "08.09.", "date-part", "leaves out the year"],
  ["2015-09-08", "9月8日", "date-part", "leaves out the year"],
  ["2015-09-08", "September 2015", "date-part", "leaves out the day"],
  ["2015-09", "2015-09-01", "date-part", "adds the day"],
  ["2015-09-08T10:30", "2015-09-08", "date-part", "leaves out the time of day"],
  ["2015-09-08", "2024-09-08", "date-part", "has another year"],
  ["2014-05-04", "04/05/2014", "date-order", "swaps the day and the month"],
  ["2015-09-08", "Sep 8, 2015", "format", "writes the same date in another way"],
  ["AB-12", "ab 12", "format", "differs only in its marks, spacing or capitals"],
  ["Ann Lee", "Lee, Ann", "format", "has the same words in another order"],
  ["118", "Unit 118", "extra-text", "adds “Unit ” at the start"],
  ["7403 Elm St, IL", "7403 Elm St", "cut-short", "leaves out “, IL” at the end"],
  ["IN", "Wyoming", "different", "gives “Wyoming” in place of “IN”"],
  ["●", "○", "different", "gives “○” in place of “●”"],
])("%j given as %j is %s", (expected, given, kind, way) => {
  const schema = { properties: { x: typeof expected === "number" ? number : text } };
  expect(faultsOf(schema, { x: expected }, { x: given })).toMatchObject([{ kind, way }]);
});

test("true in place of false is not taken from another row", () => {
  const row = { properties: { id: text, paid: { type: "boolean" } } };
  const schema = { properties: { rows: { type: "array", items: { type: "object", ...row } } } };
  const rows = (...paid) => ({ rows: paid.map((paid, at) => ({ id: `r${at}`, paid })) });
  expect(faultsOf(schema, rows(true, false), rows(true, true))).toMatchObject([
    { kind: "different" },
  ]);
});

describe("a seeded fault is recovered", () => {
  const fields = { id: text, ref: text, name: text, city: text, day: text, note: text };
  const properties = { ...fields, amount: number };
  const schema = {
    properties: { rows: { type: "array", items: { type: "object", properties } } },
  };
  const word = fc.stringMatching(/^[a-m]{6,12}$/);
  const row = fc.record({
    name: fc.tuple(word, word).map((words) => words.join(" ")),
    city: word,
    day: fc
      .tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 5, max: 9 }))
      .map(([month, day]) => `2021-0${month}-0${day}`),
    amount: fc.integer({ min: 100, max: 99_999 }).map((whole) => Number(`${whole}.37`)),
  });
  const ledger = fc
    .uniqueArray(row, { minLength: 5, maxLength: 12, selector: ({ city }) => city })
    .map((rows) => rows.map((row, at) => ({ id: `id${at}`, ref: `ref${at}`, ...row })));

  const edit = (change) => (rows, at) => rows.with(at, { ...rows[at], ...change(rows[at], rows) });
  const SEEDS = {
    sign: edit(({ amount }) => ({ amount: -amount })),
    scale: edit(({ amount }) => ({ amount: amount / 1000 })),
    rounded: edit(({ amount }) => ({ amount: Math.round(amount) })),
    "date-part": edit(({ day }) => ({ day: day.slice(5).replace("-", "/") })),
    "date-order": edit(({ day }) => ({ day: day.replace(/(-..)(-..)/, "$2$1") })),
    format: edit(({ name }) => ({ name: name.toUpperCase().replace(" ", "-") })),
    "other-field": edit(({ city }) => ({ name: city })),
    "other-record": edit((_, rows) => ({ city: rows.at(-1).city })),
    "extra-text": edit(({ name }) => ({ name: `${name} Ltd` })),
    "cut-short": edit(({ name }) => ({ name: name.slice(0, -4) })),
    misread: edit(({ city }) => ({ city: `${city.slice(0, 2)}z${city.slice(3)}` })),
    different: edit(() => ({ city: "zyxwvu" })),
    "no-answer": () => undefined,
    "list-cut-short": (rows, at) => rows.slice(0, at + 1),
    "record-missing": (rows, at) => rows.toSpliced(at, 1),
    "value-missing": edit(() => ({ city: null })),
    "record-repeated": (rows, at) => [...rows, rows[at]],
    "record-invented": (rows, at) => rows.toSpliced(at, 0, { id: "new", city: "zyxwvu" }),
    "value-invented": edit(() => ({ note: "paid" })),
  };

  test.each(MISTAKE_KINDS)("%s", (kind) => {
    const recovers = fc.property(ledger, fc.nat(3), (rows, at) => {
      const given = SEEDS[kind](rows, at);
      const faults = faultsOf(schema, { rows }, given && { rows: given });
      expect(new Set(faults.map((fault) => fault.kind))).toEqual(new Set([kind]));
    });
    fc.assert(recovers, { seed: 5, numRuns: 50 });
  });
});
