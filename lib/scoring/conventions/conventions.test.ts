import { expect, test } from "vitest";
import { scoreDocument } from "../score-document";
import { settleConventions, withConventions } from "./settle";
import { signsIn } from "./signs";

const text = { type: "string" };
const object = (properties) => ({ type: "object", properties });
const settle = (schema, ...golds) =>
  settleConventions(golds.flatMap((gold) => signsIn({ schema, gold })));
const summary = (conventions) =>
  conventions.map(({ field, value, source }) => `${field}: ${value}, ${source}`);

/** The score of an answer to the last of some documents. */
function scoreLast(schema, golds, output) {
  const settled = withConventions(schema, settle(schema, ...golds));
  return scoreDocument({ schema: settled, gold: golds.at(-1), rules: [] }, { output }, "declared")
    .valueF1;
}

test("one document's date settles the order for all", () => {
  const schema = object({ date: text });
  const golds = [{ date: "27/06/2023" }, { date: "08/02/2023" }];
  expect(settle(schema, ...golds)).toMatchObject([
    { value: "day first", source: "ground truth", example: "27/06/2023", isNew: true },
  ]);
  expect(scoreLast(schema, golds, { date: "2023-02-08" })).toBe(1);
  expect(scoreLast(schema, golds, { date: "2023-08-02" })).toBe(0);
});

test("a keyword comes first, then the description, the ground truth and other fields", () => {
  const schema = object({
    stated: { ...text, description: "DD/MM/YYYY", "x-date-order": "month first" },
    described: { ...text, description: "Rechnungsdatum (TT.MM.JJJJ)" },
    shown: text,
    silent: text,
    name: text,
  });
  const gold = {
    stated: "27/06/2023",
    described: "06/27/2023",
    shown: "27/06/23 09:45",
    silent: "2023-02-08",
    name: "Fern",
  };
  const conventions = settle(schema, gold);
  expect(summary(conventions)).toEqual([
    "stated: month first, stated",
    "described: day first, description",
    "shown: day first, ground truth",
    "silent: day first, other date fields",
  ]);
  expect(conventions[0].exception).toBe("27/06/2023");
  expect(scoreLast(schema, [gold], { ...gold, silent: "08/02/2023" })).toBe(1);
});

test("a date inside a longer text settles only its own field", () => {
  const gold = { security: "Acme 4.25% 15/4/2015 note", due: "2023-02-08" };
  expect(summary(settle(object({ security: text, due: text }), gold))).toEqual([
    "security: day first, ground truth",
    "due: month first, default",
  ]);
});

test("a schema is left alone where the default holds, and once it is settled", () => {
  const schema = object({ date: text, due: text });
  const american = settle(schema, { date: "06/27/2023", due: "01/02/2023" });
  expect(summary(american)[1]).toBe("due: month first, other date fields");
  expect(withConventions(schema, american)).toBe(schema);

  const settled = withConventions(schema, settle(schema, { date: "27/06/2023" }));
  const later = settle(settled, { date: "06/27/2023" }, { date: "06/28/2023" });
  expect(summary(later)).toEqual(["date: day first, stated"]);
  expect(withConventions(settled, later)).toBe(settled);
});

test("dates with points are day first, unless the field shows otherwise", () => {
  const schema = object({ date: text });
  expect(scoreLast(schema, [{ date: "2024-03-05" }], { date: "05.03.2024" })).toBe(1);
  expect(scoreLast(schema, [{ date: "05.03.2024" }], { date: "05/03/2024" })).toBe(1);
  const american = [{ date: "03.25.2024" }, { date: "03.05.2024" }];
  expect(scoreLast(schema, american, { date: "2024-03-05" })).toBe(1);
});

test("codes, versions, addresses and skipped fields show nothing", () => {
  const old = { ...text, evaluation_config: "skip" };
  const schema = object({ sort_code: text, tool: text, host: text, pages: text, old });
  const gold = {
    sort_code: "20-11-12",
    tool: "13.1.10",
    host: "192.168.100.200",
    pages: "10,12",
    old: "27/06/2023",
    undeclared: "27/06/2023",
  };
  expect(settle(schema, gold)).toEqual([]);
});

test("decimal commas hold for the field that shows them, and for no other", () => {
  const number = { type: "number" };
  const schema = object({ net: number, units: number, total: text });
  const golds = [
    { net: "12,50", units: "1.250", total: "12,50 €" },
    { net: 1250, units: 1.25, total: "1.250 €" },
  ];
  expect(scoreLast(schema, golds, { net: "1.250", units: "1.250", total: "1250" })).toBe(1);
  expect(scoreLast(schema, golds, { net: "1,250", units: "1,250", total: "1,25" })).toBe(0);
});

test("each schema keeps what it says itself", () => {
  const american = object({ date: { ...text, description: "MM/DD/YYYY" } });
  const silent = object({ date: text });
  const conventions = settleConventions([
    ...signsIn({ schema: american, gold: { date: "01/02/2023" } }),
    ...signsIn({ schema: silent, gold: { date: "27/06/2023" } }),
  ]);
  expect(withConventions(american, conventions)).toBe(american);
  expect(withConventions(silent, conventions).properties.date["x-date-order"]).toBe("day first");
});

test.each([
  ["a list", object({ x: { type: "array", items: text } }), (date) => ({ x: [date] })],
  ["a tuple", object({ x: { type: "array", prefixItems: [text] } }), (date) => ({ x: [date] })],
  ["a map", object({ x: { additionalProperties: text } }), (date) => ({ x: { a: date } })],
  ["an undescribed value", object({ x: {} }), (date) => ({ x: { a: [date] } })],
  ["a root list", { type: "array", items: object({ "a.b": text }) }, (date) => [{ "a.b": date }]],
  [
    "a recursive definition",
    object({ date: text, next: { $ref: "#" } }),
    (date) => (date.startsWith("27") ? { next: { date } } : { next: { next: { next: { date } } } }),
  ],
])("the order reaches dates in %s", (_, schema, around) => {
  const golds = [around("27/06/2023"), around("08/02/2023")];
  expect(scoreLast(schema, golds, around("2023-02-08"))).toBe(1);
});
