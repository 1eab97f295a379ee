import Ajv from "ajv";
import { expect, test } from "vitest";
import { seededRandom } from "../../random";
import { scoreDocument } from "..";
import { Validator } from "./validate";

const conforms = (schema, value) => new Validator(schema).violations(value).length === 0;
const isValid = (schema, gold, output) =>
  scoreDocument({ schema, gold, rules: [] }, { output }, "unified").valid;
const TEXT = { type: "string" };
const NUMBER = { type: "number" };

test("agrees with Ajv on random schemas, where no key holds null", () => {
  const random = seededRandom("schemas");
  const pick = (values) => values[Math.floor(random() * values.length)];
  const some = (make, least = 0) => Array.from({ length: least + pick([0, 1, 2]) }, make);
  const key = () => pick(["a", "b", "ab", "a.b"]);
  const value = (depth) =>
    pick([
      () => pick([0, 1, 2, 2.5, -3, 6, true, false, "", "a", "ab", "😀😀"]),
      () => (depth ? some(() => (random() < 0.2 ? null : value(depth - 1))) : []),
      () => (depth ? Object.fromEntries(some(() => [key(), value(depth - 1)])) : {}),
    ])();
  const schema = (depth, descended) => {
    if (random() < 0.08) return random() < 0.6;
    const below = () => schema(depth - 1, true);
    const beside = () => schema(depth - 1, descended);
    const count = () => pick([0, 1, 2]);
    const keywords = [
      () => ({
        type: [
          ...new Set(
            some(() => pick(["string", "integer", "number", "object", "array", "null"]), 1),
          ),
        ],
      }),
      () => ({ enum: some(() => value(1), 1) }),
      () => ({ const: value(1) }),
      () => ({ [pick(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"])]: count() }),
      () => ({ [pick(["min", "max"]) + pick(["Length", "Items", "Properties"])]: count() }),
      () =>
        pick([{ multipleOf: 2 }, { multipleOf: 0.5 }, { pattern: "^a" }, { uniqueItems: true }]),
      () => pick([{ required: [key()] }, { dependencies: { a: ["b"] } }]),
      () => (descended ? { $ref: "#" } : {}),
    ];
    if (depth > 0)
      keywords.push(
        () => ({ properties: Object.fromEntries(some(() => [key(), below()], 1)) }),
        () => ({ [pick(["items", "additionalProperties", "propertyNames"])]: below() }),
        () => ({ items: some(below, 1), additionalItems: below() }),
        () => ({ patternProperties: { b$: below() } }),
        () => ({ dependencies: { a: beside() } }),
        () => ({ [pick(["anyOf", "oneOf", "allOf"])]: some(beside, 1) }),
        () => pick([{ not: beside() }, { if: beside(), then: beside(), else: beside() }]),
      );
    return Object.assign({}, ...some(() => pick(keywords)(), 1));
  };

  const ajv = new Ajv({ strict: false, validateSchema: false, code: { optimize: false } });
  let valid = 0;
  for (let trial = 0; trial < 600; trial++) {
    const rules = schema(3, false);
    const oracle = ajv.compile(rules);
    const validator = new Validator(rules);
    for (let sample = 0; sample < 20; sample++) {
      const data = value(3);
      const verdict = validator.violations(data).length === 0;
      if (verdict !== oracle(data)) expect.fail(JSON.stringify({ rules, data, verdict }));
      valid += Number(verdict);
    }
  }
  expect(valid).toBeGreaterThan(2000);
  expect(valid).toBeLessThan(10_000);
});

const properties = { a: TEXT, b: TEXT };
const either = [{ required: ["a"] }, { required: ["b"] }];

test.each([
  ["optional", { properties }, { a: null }, true],
  ["required", { properties, required: ["a"] }, { a: null }, false],
  [
    "required and nullable",
    { properties: { a: { type: ["string", "null"] } }, required: ["a"] },
    { a: null },
    true,
  ],
  [
    "required by another part",
    { allOf: [{ properties }, { required: ["a"] }] },
    { a: null },
    false,
  ],
  [
    "required beside a reference",
    { $ref: "#/$defs/t", required: ["a"], $defs: { t: { properties } } },
    { a: null },
    false,
  ],
  ["required around a union", { anyOf: [{ properties }], required: ["a"] }, { a: null }, false],
  ["one of two", { properties, oneOf: either }, { a: "x", b: null }, true],
  ["neither of two", { properties, anyOf: either }, { a: null, b: null }, false],
  ["counted", { properties, maxProperties: 1 }, { a: "x", b: null }, true],
  ["depended on", { properties, dependentRequired: { a: ["b"] } }, { a: "x", b: null }, false],
  ["undeclared", { properties, additionalProperties: false }, { c: null }, false],
])("null in a property that is %s", (_, schema, value, expected) => {
  expect(conforms(schema, value)).toBe(expected);
});

test("a rule that gold breaks is waived for every row and every key of a map, and no other rule is", () => {
  const schema = {
    properties: { rows: { items: { properties } }, map: { additionalProperties: NUMBER } },
  };
  const gold = { rows: [{ a: 1 }], map: { x: "one" } };
  expect(isValid(schema, gold, { rows: [{}, { a: 2 }], map: { y: "two" } })).toBe(true);
  expect(isValid(schema, gold, { rows: [{ b: 2 }] })).toBe(false);
});

test("a recursive union is checked once at each level", () => {
  const node = (name) => ({
    type: "object",
    required: [name],
    properties: { next: { $ref: "#" } },
  });
  const nest = (leaf) => Array.from({ length: 60 }).reduce((next) => ({ a: 1, next }), leaf);
  const schema = { oneOf: [node("a"), node("b")] };
  expect([conforms(schema, nest({ b: 1 })), conforms(schema, nest({}))]).toEqual([true, false]);
});

test.each([
  [{ $ref: "#" }, 1, true],
  [{ prefixItems: [TEXT], items: NUMBER }, ["x", 1], true],
  [{ type: "array", contains: { anyOf: [NUMBER, { $ref: "#" }] } }, [[["x"]]], false],
  [{ contains: NUMBER, minContains: 2, maxContains: 2 }, [1, "x", 2], true],
  [{ multipleOf: 2 }, 9007199254740993n, false],
  [{ maximum: 9007199254740992n }, 9007199254740993n, false],
  [{ pattern: "(?i)^abc$" }, "ABC", true],
  [{ pattern: "^(?P<year>\\d{4})$" }, "24", false],
  [{ multipleOf: 0.01 }, 19.99, true],
  [{ $ref: "#/$defs/5%fe", $defs: { "5%fe": TEXT } }, 1, false],
])("%o on %o", (schema, value, expected) => {
  expect(conforms(schema, value)).toBe(expected);
});
