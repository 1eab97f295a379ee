import { expect, test } from "vitest";
import { withKeywords } from "./keywords";
import { rootBranches } from "./resolve";

const text = { type: "string" };
const address = { type: "object", properties: { city: text } };
const mark = (field, value = true) => ({ field, keywords: { "x-critical": value } });
const marksAt = (schema, ...steps) =>
  steps
    .reduce(
      (branches, step) => branches.flatMap((each) => (step ? each.property(step) : each.items())),
      rootBranches(schema),
    )
    .flatMap((branch) => branch.keyword("x-critical"));

test.each([
  ["a definition", { billing: { $ref: "#/$defs/a" }, shipping: { $ref: "#/$defs/a" } }],
  ["another field", { billing: address, shipping: { $ref: "#/properties/billing" } }],
  ["a union", { billing: { anyOf: [{ $ref: "#/$defs/a" }] }, shipping: { $ref: "#/$defs/a" } }],
])("a field that shares %s is written to alone", (_, properties) => {
  const schema = { type: "object", properties, $defs: { a: address } };
  const before = structuredClone(schema);
  const written = withKeywords(schema, [mark("billing.city")]);
  expect(marksAt(written, "billing", "city")).toEqual([true]);
  expect(marksAt(written, "shipping", "city")).toEqual([]);
  expect(schema).toEqual(before);
});

test("a whole list, its items and a key with a point are all fields", () => {
  const schema = { properties: { "a.b": { type: "array" }, rows: { items: address } } };
  const written = withKeywords(schema, [mark("a.b[]"), mark("rows"), mark("rows[].city", false)]);
  expect(marksAt(written, "a.b", null)).toEqual([true]);
  expect(marksAt(written, "rows")).toEqual([true]);
  expect(marksAt(written, "rows", null, "city")).toEqual([false]);
  expect(withKeywords(schema, [mark("absent")])).toBe(schema);
});

test("a definition that refers to itself is written to once", () => {
  const node = { properties: { name: text, next: { $ref: "#/$defs/node" } } };
  const written = withKeywords({ $ref: "#/$defs/node", $defs: { node } }, [mark("name")]);
  expect(written.$defs.node.properties).toEqual({
    ...node.properties,
    name: { ...text, "x-critical": true },
  });
});

test("a keyword is taken out of a field's branches too", () => {
  const schema = {
    properties: { a: { anyOf: [{ $ref: "#/$defs/t" }] }, b: { $ref: "#/$defs/t" } },
    $defs: { t: { ...text, "x-critical": true } },
  };
  const written = withKeywords(schema, [{ field: "a", keywords: { "x-critical": undefined } }]);
  expect([marksAt(written, "a"), marksAt(written, "b")]).toEqual([[], [true]]);
});
