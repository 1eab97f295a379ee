import { expect, test } from "vitest";
import { scoreDocument } from "../../scoring";
import { listFields } from "./list-fields";
import { withRules } from "./write-rules";

const address = { $ref: "#/$defs/Address" };
const schema = {
  properties: {
    billing: { anyOf: [address, { type: "null" }] },
    shipping: address,
    tags: { type: "array", items: { type: "string" } },
    part: { $ref: "#/$defs/Part" },
  },
  $defs: {
    Address: { properties: { city: { anyOf: [{ type: "string" }, { type: "null" }] } } },
    Part: { properties: { name: { type: "string" }, inner: { $ref: "#/$defs/Part" } } },
  },
};
const gold = {
  billing: { city: "Oslo" },
  shipping: { city: "Oslo" },
  tags: ["Red"],
  part: { name: "Nut", inner: { name: "A", inner: { name: "B" } } },
};
const output = { ...gold, billing: { city: "OSLO" }, shipping: { city: "OSLO" }, tags: ["RED"] };

const faultyUnder = (...fields) => {
  const rules = fields.map((field) => ({ field, kind: "text", match: "exact", critical: false }));
  const document = { schema: withRules(schema, rules), gold, rules: [] };
  const { diagnosis, cells } = scoreDocument(document, { output }, "declared");
  expect(cells.expected).toBe(6);
  return diagnosis.fields.filter(({ correct }) => !correct).map(({ field }) => field);
};

test("a rule reaches its own field, and no other that shares its definition", () => {
  expect(listFields(schema).map(({ field }) => field)).toEqual([
    "billing.city",
    "shipping.city",
    "tags[]",
    "part.name",
  ]);
  expect(faultyUnder("part.name")).toEqual([]);
  expect(faultyUnder("billing.city")).toEqual(["billing.city"]);
  expect(faultyUnder("shipping.city", "tags[]")).toEqual(["shipping.city", "tags[]"]);
});
