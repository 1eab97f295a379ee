import { describe, expect, test } from "vitest";
import { explainDocument } from "../explain";
import { PAIRING_LIMITS } from "../pairing/pairer";
import { schemaFaults } from "../schema/check";
import { scoreDocument } from "../score-document";
import { readAs } from "./read-as";

const text = { type: "string" };
const number = { type: "number" };
const object = (properties) => ({ type: "object", properties });
const documentOf = (field, gold, key = "x") => ({
  schema: object({ [key]: field }),
  gold: { [key]: gold },
  rules: [],
});
const score = (field, gold, answer, key = "x", limits) =>
  scoreDocument(documentOf(field, gold, key), { output: { [key]: answer } }, "declared", limits);

/** Also asks a list's index, which must find every pair that matches. */
function matches(field, gold, answer, key) {
  const alone = score(field, gold, answer, key).cells.correct;
  const list = { type: "array", items: field };
  const listed = score(list, [gold], [answer], key, { ...PAIRING_LIMITS, dense: 0 });
  expect(listed.cells.correct).toBe(alone);
  return alone === 1;
}

/** Each line is two texts, with = between those that match and ≠ between those that do not. */
function testPairs(field, key, lines) {
  test.each(lines.split(/\n\s*/))(`${key}: %s`, (line) => {
    const [gold, answer] = line.split(/ [=≠] /);
    expect(matches(field, gold, answer, key)).toBe(line.includes(" = "));
    expect(matches(field, answer, gold, key)).toBe(line.includes(" = "));
  });
}

// These pairs are model-labelled.
describe("numbers", () => {
  test.each([
    [0.0375, 0.0385, false],
    [0.0375, 0.03753, true],
    [2e-10, 9e-10, false],
    [0, 0.0005, false],
    [0, 0.1 + 0.2 - 0.3, true],
    [-0.5, 0.5, false],
    [0.9995, 1.0004, true],
    [1000, 1000.001, true],
    [1000, 1000.002, false],
    [1250, "1,250", true],
    [1.25, "1.250", true],
    ["1 234,50 kr", 1234.5, true],
    [12, "12%", false],
    [4000, "4k", false],
  ])("%j against %j", (gold, answer, same) => expect(matches(number, gold, answer)).toBe(same));

  test("a stated tolerance is kept, and every number metric reads sums", () => {
    const config = { metric_id: "number_tolerance", params: { tolerance: 0.001 } };
    expect(matches({ ...number, evaluation_config: config }, 0.0375, 0.0385)).toBe(true);
    expect(matches({ type: "integer" }, -26503, "(26,503)")).toBe(true);
    expect(score(number, 5, "$5").valid).toBe(false);
  });

  const either = { anyOf: [number, text] };
  testPairs(either, "x", `3.500 = 3.5\n$1,250 = 1250.0\n€5 ≠ $5\n007 ≠ 7\nN/A = n/a`);
  testPairs(either, "invoice_no", `2023.10 ≠ 2023.1`);
  testPairs(
    text,
    "x",
    `Rp 1.250.000 = 1250000
    12,50 zł = PLN 12.50
    Rs. 500/- = ₹500
    RM14.20 ≠ $14.20
    0.160 = 0.160.
    R12 ≠ 12
    SR 520 ≠ 520
    TOP 10 ≠ 10
    12.50 ft ≠ 12.50`,
  );
  testPairs(text, "total", `RM 14 = 14.00\n250 kr = 250`);
});

describe("dates and times", () => {
  testPairs(
    text,
    "x",
    `2023-06-27T09:45:00Z = 2023-06-27T11:45:00+02:00
    2023-06-27T23:30:00-04:00 = June 28, 2023 03:30 UTC
    2023-06-27T09:45:00.000Z = 6/27/23 9:45 AM
    2023-06-27T09:45:00Z ≠ 2023-06-27T09:45:00+02:00
    2023-06-27 09:45 ≠ 2023-06-27
    2023-06-27 09:45:10 ≠ 2023-06-27 09:45
    2023-06-27T00:00:00+02:00 = 27 June 2023
    5 PM EST = 22:00 GMT
    5 PM CST ≠ 5 PM IST
    12:05 AM = 00:05:00
    12:05 PM ≠ 00:05
    3:40 ≠ 3:40 PM
    9:00 AM - 5:30 PM = 09:00-17:30
    Opens at 3pm daily = Opens at 15:00 daily
    1er août 2023 = 2023-08-01
    3 października 2023 = 3 Oct 2023
    27. März 2023 ≠ 27. Mai 2023
    März 2023 = March 2023
    Mars 2020 rover ≠ March 2020 rover
    vom 1. Juli 2023 bis 30. Juni 2024 = vom 01.07.2023 bis 30.06.2024
    3/5/24 - 4/5/24 = 2024-03-05 to 2024-04-05
    05MAR24 = 2024-03-05
    5/3/65 = 1965-05-03
    13.1.10 ≠ 1.13.10`,
  );
  testPairs(text, "due_date", `5.3.24 = 2024-03-05\n20240305 = 5 March 2024`);
  testPairs(
    { ...text, "x-date-order": "day first" },
    "x",
    `5/3/24 = 5 March 2024\n5/3/24 ≠ 3 May 2024`,
  );
});

describe("identifiers", () => {
  testPairs(
    text,
    "account_number",
    `12 3456 78 = 12345678
    AB 1234 5678 = AB12345678
    12.50 ≠ 12.5
    0012345 ≠ 12345
    13-11-12 ≠ 11-13-12`,
  );
  testPairs(
    text,
    "x",
    `GB29 NWBK 6016 1331 9268 19 = GB29NWBK60161331926819\nDE 123 456 789 = DE123456789`,
  );
  testPairs({ ...text, description: "The invoice number" }, "x", `2023.10 ≠ 2023.1`);
  testPairs(text, "number_of_hours", `2.50 = 2.5`);
  testPairs({ ...text, description: "With its currency code" }, "total", `2.50 = 2.5`);
});

describe("enums", () => {
  const ratings = ["Aaa", "AAA", "Baa1"];
  testPairs({ enum: ratings }, "x", `Aaa ≠ AAA\nAaa ≠ aaa\nBaa1 = BAA1`);
  testPairs({ anyOf: ratings.map((each) => ({ const: each })) }, "x", `Aaa ≠ AAA`);
  const fuzzy = { enum: ["Class A1", "Class A2"], evaluation_config: "string_fuzzy" };
  testPairs(fuzzy, "x", `Class A1 ≠ Class A2\nClass A1 ≠ class a2\nClass A1 = Clas A1`);
});

describe("equivalents", () => {
  const having = (rules, field = text) => ({ ...field, "x-equivalents": rules });
  const same = [
    ["BOP", "Businessowners"],
    ["TX", "Texas"],
  ];
  testPairs(
    having({ same }),
    "x",
    `BOP = businessowners\nBOP ≠ Texas\nAcme Corp = ACME Corporation`,
  );
  testPairs(
    having({ same, ignore_end: [" policy"] }, { ...text, evaluation_config: "string_exact" }),
    "x",
    `BOP = Businessowners Policy\nAuto Policy = Auto\nAuto ≠ auto`,
  );
  testPairs(having({ ignore_start: ["Unit "] }), "x", `Unit 12 = 12\nUnit 12 ≠ 13\nUnited ≠ ed`);
  testPairs(having({ ignore_from: [";"] }), "x", `Ohio; see below = Ohio\nOhio; a ≠ Iowa; a`);
  testPairs(having({ same, only: "code in parentheses" }), "x", `Lone Star (TX) = Texas`);
  testPairs(having({ only: "closing digits" }), "x", `2019 FRT 123456 = 123456\nA 1234 ≠ B 1234`);
  testPairs(
    having({ only: "dates" }),
    "x",
    `From 01/15/2024 until 01/15/2025 = 2024-01-15 - 2025-01-15
    01/15/2024 - 01/15/2025 ≠ 01/15/2024`,
  );
  testPairs(
    having({ ignore_end: ["kg"], same: [["none", "-"]] }, number),
    "x",
    `12 kg = 12.0\nnone = -`,
  );

  test.each([
    [{ "x-equivalents": { same: ["a", "b"] } }, "a list of lists"],
    [
      {
        "x-equivalents": {
          same: [
            ["a", "b"],
            ["B", "c"],
          ],
        },
      },
      '"B" is in two lists',
    ],
    [{ "x-equivalents": { prefix: "a" } }, '"prefix" is unknown'],
    [{ "x-equivalents": { ignore_start: [""] } }, "not blank"],
    [{ "x-equivalents": { only: "digits" } }, "closing digits"],
    [{ "x-date-order": "DMY" }, '"day first" or "month first"'],
  ])("%j is refused", (field, message) => {
    expect(schemaFaults(object({ x: field }), "declared")[0].message).toContain(message);
  });
});

describe("tuples", () => {
  const pair = { type: "array", prefixItems: [number, number] };
  const verdicts = (field, gold, x) =>
    explainDocument(documentOf(field, gold), { output: { x } }, "declared").map(
      ({ verdict }) => verdict,
    );

  test("are compared by position, each under its own schema, and the rest are paired", () => {
    expect(verdicts(pair, [1, 2], [2, 1])).toEqual(["wrong", "wrong"]);
    expect(verdicts(pair, [1, 2], [null, 2, 1])).toEqual(["omitted", "correct", "hallucinated"]);
    const mixed = { type: "array", items: [number, text], additionalItems: text };
    expect(score(mixed, [5, "A", "x", "y"], ["$5", "a", "y", "x"]).valueF1).toBe(1);
  });

  test.each([10_000, 0])("are told from their reverses in a list", (dense) => {
    const gold = [
      [1, 2],
      [2, 1],
      [2, 1],
      [3, 4],
    ];
    const answer = [
      [2, 1],
      [4, 3],
      [1, 2],
      [2, 1],
    ];
    const limits = { ...PAIRING_LIMITS, dense };
    expect(score({ type: "array", items: pair }, gold, answer, "x", limits).cells.correct).toBe(6);
  });

  test("a trace of the first layout is laid out as it was made", () => {
    const trace = { partners: [1, 0], correct: [1, 1], layout: 1 };
    const cells = explainDocument(
      documentOf(pair, [1, 2]),
      { output: { x: [2, 1] } },
      "declared",
      trace,
    );
    expect(cells.map(({ gold, predicted }) => [gold.value, predicted.value])).toEqual([
      [1, 1],
      [2, 2],
    ]);
  });
});

describe("recursion", () => {
  const next = { anyOf: [{ $ref: "#" }, { type: "null" }] };
  const schema = object({ name: text, next, parts: { type: "array", items: { $ref: "#" } } });
  const run = (gold, output, used = schema) =>
    scoreDocument({ schema: used, gold, rules: [] }, { output }, "declared");
  const chain = (depth, name) => (depth ? { name: "a", next: chain(depth - 1, name) } : { name });

  test("is followed as deep as either side goes", () => {
    expect(run(chain(30, "b"), chain(30, "B")).valueF1).toBe(1);
    expect(run(chain(30, "b"), chain(30, "c")).cells).toEqual({
      correct: 30,
      expected: 31,
      predicted: 31,
    });
    expect(run(chain(1, "a"), chain(4, "a")).cells).toEqual({
      correct: 2,
      expected: 2,
      predicted: 5,
    });
    const leaves = [{ name: "x" }, { name: "y" }];
    const reversed = { parts: [{ parts: leaves.toReversed() }] };
    expect(run({ parts: [{ parts: leaves }] }, reversed).valueF1).toBe(1);
  });

  test("a reference that only leads to itself ends", () => {
    const loop = { ...object({ x: { $ref: "#/$defs/a" } }), $defs: { a: { $ref: "#/$defs/a" } } };
    expect(run({ x: [1] }, { x: [1] }, loop).valueF1).toBe(1);
  });

  test("a trace of the first layout takes the recursive value whole", () => {
    const document = { schema, gold: chain(4, "a"), rules: [] };
    const trace = { partners: [], correct: [1, 1, 0], layout: 1 };
    const cells = explainDocument(document, { output: chain(4, "b") }, "declared", trace);
    expect(cells.map(({ field }) => field)).toEqual(["name", "next.name", "next.next"]);
  });
});

test.each([
  [number, "($7,190.26)", "-7190.26"],
  [number, "12", undefined],
  [{ ...text, description: "DD/MM/YYYY" }, "08/02/2023", "8 February 2023"],
  [text, "6/27/23 3:40 PM EST", "27 June 2023 15:40 UTC-5:00"],
  [{ ...text, "x-equivalents": { ignore_start: ["Unit "] } }, "Unit 7", "7"],
  [text, "Fern", undefined],
])("readAs %j, %j", (field, value, read) => {
  const [cell] = explainDocument(documentOf(field, value), undefined, "declared");
  expect(readAs(value, cell.metrics)).toBe(read);
});
