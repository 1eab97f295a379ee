import { describe, expect, test } from "vitest";
import { scoreDocument } from ".";
import { PAIRING_LIMITS } from "./pairing/pairer";

const object = (properties, more) => ({ type: "object", properties, ...more });
const list = (items, more) => ({ type: "array", items, ...more });
const text = (evaluation_config) => ({ type: "string", evaluation_config });
const AB = object({ a: {}, b: {} });
const INDEXED = { ...PAIRING_LIMITS, dense: 0 };

function score(rules, x, gold, predicted, { rule, citations } = {}) {
  const document = {
    schema: object({ x }),
    gold: { x: gold },
    rules: rule ? [{ field_path: "x", evidence: [], ...rule }] : [],
  };
  return scoreDocument(document, { output: { x: predicted }, citations }, rules, INDEXED);
}
const counts = ({ cells }) => [cells.correct, cells.expected, cells.predicted];

describe("unified", () => {
  test.each([
    [
      "allOf joins properties",
      { allOf: [object({ a: {} }), object({ b: {} })] },
      { a: 1, b: 2 },
      { a: 1, b: 3 },
      [1, 2, 2],
    ],
    ["a union with a list is a list", { oneOf: [AB, list(AB)] }, [{ a: 1 }], { a: 1 }, [0, 1, 0]],
    [
      "a union with an object is an object",
      { anyOf: [{ type: "string" }, AB] },
      "t",
      "t",
      [0, 0, 0],
    ],
    ["rows without properties", list({ type: "object" }), [{ a: 1 }], [{ a: 1 }], [0, 0, 0]],
    [
      "a list of lists is one cell",
      list(list(AB)),
      [[{ a: 1, b: 2 }]],
      [[{ b: 2, a: 1 }]],
      [1, 1, 1],
    ],
    ["a null object takes defaults", object({ a: { default: 0 } }), { a: 0 }, null, [1, 1, 1]],
    ["big integers inside a whole cell", {}, [2n ** 53n + 1n], [2 ** 53], [0, 1, 1]],
    ["one big integer in two forms", {}, 2n ** 60n, 2 ** 60, [1, 1, 1]],
    [
      "dates fold before white space",
      list(AB),
      [{ a: "May  5, 2024" }],
      [{ a: "May 5, 2024" }],
      [0, 1, 1],
    ],
    [
      "a dotted key is not the nested one",
      list(object({ "p.q": {}, p: object({ q: {} }) })),
      [
        { "p.q": 1, p: { q: 2 } },
        { "p.q": 2, p: { q: 1 } },
      ],
      [
        { "p.q": 2, p: { q: 1 } },
        { "p.q": 2, p: { q: 1 } },
      ],
      [2, 4, 4],
    ],
  ])("%s", (_, schema, gold, predicted, expected) => {
    expect(counts(score("unified", schema, gold, predicted))).toEqual(expected);
  });

  test.each([
    ["lenient_date", "June 19, 1944", "June 19 44", 1],
    ["lenient_date", "Permit 12-34", "Permit 12-19 34", 0],
    ["phone_digits", "5550104477", 5550104477, 0],
    ["case_insensitive", "ΟΔΟΣ", "οδος", 1],
    ["optional_terminal_punctuation", "40 feet;", "40 feet .", 1],
  ])("%s: %j against %j", (name, gold, predicted, correct) => {
    expect(
      score("unified", {}, gold, predicted, { rule: { normalizers: [name] } }).cells.correct,
    ).toBe(correct);
  });
});

describe("declared", () => {
  const codes = { oneOf: Array.from({ length: 300 }, (_, at) => ({ const: `code ${at}` })) };
  const loose = {
    type: "number",
    evaluation_config: { metric_id: "number_tolerance", params: { tolerance: 1 } },
  };
  const paper = list(object({ title: {}, year: {} }, { required: ["title", "year"] }));
  const cited = "Apollo 13, 12.03.2019";
  const map = { type: "object", additionalProperties: { type: "integer" } };
  test.each([
    [
      "gold picks a branch that it conforms to",
      { anyOf: [object({ a: {} }, { additionalProperties: false }), map] },
      { a: 1, b: 2, c: 3 },
      { a: 1, b: 0, c: 0 },
      [1, 3, 3],
      0,
    ],
    [
      "part of a number does not occur in a text",
      paper,
      [cited],
      [{ title: "Apollo 13", year: "201" }],
      [0, 1, 1],
      0,
    ],
    [
      "nor does it at the end of a title",
      paper,
      [cited],
      [{ title: "Apollo 1", year: "2019" }],
      [0, 1, 1],
      0,
    ],
    [
      "a year occurs in a dotted date",
      paper,
      [cited],
      [{ title: "Apollo 13", year: 2019 }],
      [1, 1, 1],
      1,
    ],
    [
      "a year as text occurs there too",
      paper,
      [cited],
      [{ title: "Apollo 13", year: "2019" }],
      [1, 1, 1],
      1,
    ],
    [
      "the tolerance is inclusive on large amounts",
      { type: "number" },
      5e7,
      50000000.001,
      [1, 1, 1],
      1,
    ],
    ["and no wider there", { type: "number" }, 5e7, 50000000.00101, [0, 1, 1], 0],
    ["a long union of codes", list(codes), ["code 7", "code 299"], ["CODE 299"], [1, 2, 1], 0],
    [
      "a union's metric wins",
      { anyOf: [text("string_semantic")], evaluation_config: "string_exact" },
      "a",
      "A",
      [0, 1, 1],
      0,
    ],
    [
      "a list's metric reaches its items",
      list({ type: "string" }, { evaluation_config: "string_exact" }),
      ["a"],
      ["A"],
      [0, 1, 1],
      0,
    ],
    [
      "all metrics must pass",
      text({ metrics: ["string_fuzzy", "string_exact"] }),
      "harbor",
      "harbour",
      [0, 1, 1],
      0,
    ],
    [
      "a tolerance on big integers",
      list(loose),
      [2n ** 60n + 128n],
      [2n ** 60n + 129n],
      [1, 1, 1],
      1,
    ],
    [
      "three quarters of a map",
      map,
      { a: 1, b: 2, c: 3 },
      { a: 1, b: 2, c: 3, constructor: 4 },
      [3, 3, 4],
      1,
    ],
    ["two thirds of a map", map, { a: 1, b: 2, c: 3 }, { a: 1, b: 2 }, [2, 3, 2], 0],
    ["a skipped field", text("skip"), "a", ["b"], [0, 0, 0], 0],
  ])("%s", (_, schema, gold, predicted, expected, passed) => {
    const result = score("declared", schema, gold, predicted);
    expect([counts(result), result.fields.passed]).toEqual([expected, passed]);
  });
});

describe("grounding", () => {
  const box = (y, height = 0.02, page = 1) => ({ page, bbox: [0.1, y, 0.4, height] });
  const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
  const lines = [box(0.2), box(0.22), box(0.24), { ...box(0.2, 0.06), coarse: true }];
  test.each([
    ["an IoU of just a half", [box(0.2)], [box(0.2, 0.04)], 1, 1],
    ["an envelope without lines", [{ ...box(0.2), coarse: true }], [box(0.2), box(0.7)], 1, 1],
    ["the outer lines of three", lines, [box(0.2), box(0.24)], 0, 1],
    ["every line and a stray box", lines, [box(0.2), box(0.22), box(0.24), box(0.8)], 1, 1],
    ["twenty stray boxes", [box(0.2)], [box(0.2), ...many(20, () => box(0.7))], 1, 1],
    ["twenty-one", [box(0.2)], [box(0.2), ...many(21, () => box(0.7))], 0, 1],
    ["four stray pages", [box(0.2)], many(5, (at) => box(0.2, 0.02, 1 + at)), 0, 0],
    ["a box of negative size", [box(0.2)], [box(0.22, -0.02)], 0, 1],
  ])("%s", (_, evidence, places, wordHits, pageHits) => {
    const citations = places.map((place) => ({ field_path: "x", ...place }));
    const { word, page } = score("unified", {}, "v", "v", { rule: { evidence }, citations });
    expect([word.hits, page.hits]).toEqual([wordHits, pageHits]);
  });
});

test("a huge run of symbols overflows no pattern, as a value or as a path", () => {
  const huge = `${"-".repeat(9e6)}東`;
  const schema = object({ description: {}, phone: {}, work: object({ title: {} }) });
  const rules = [{ field_path: "phone", evidence: [], normalizers: ["phone_digits"] }];
  const citations = [{ field_path: ".".repeat(1e6), page: 1 }];
  const run = (gold, output, name) =>
    counts(scoreDocument({ schema, gold, rules }, { output, citations }, name));
  expect(
    run({ description: "東", phone: "1" }, { description: huge, phone: `1${huge}` }, "unified"),
  ).toEqual([2, 2, 2]);
  expect(run({ work: "東京" }, { work: { title: huge } }, "declared")).toEqual([1, 1, 1]);
});

test("the gold's very rows are paired in whatever order they come", () => {
  const rows = [
    { a: 1, b: 2 },
    { a: 2, b: 1 },
    { a: 1, b: 2 },
  ];
  const partners = (predicted) => score("unified", list(AB), rows, predicted).trace.partners;
  expect(partners(rows)).toEqual([0, 1, 2]);
  expect(partners([rows[1], rows[0], rows[2]])).toEqual([1, 0, 2]);
});
