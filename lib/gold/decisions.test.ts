import { expect, it } from "vitest";
import { applyDecisions } from "./decisions";

const row = {
  type: "object",
  properties: { unit: { enum: ["kg", "g"] }, count: { type: "integer", minimum: 0 } },
  required: ["unit"],
  additionalProperties: false,
};
const schema = {
  type: "object",
  properties: {
    code: { type: "string", pattern: "^[A-Z]+$" },
    note: { type: "string" },
    rows: { type: "array", items: row, minItems: 2, uniqueItems: true },
  },
  required: ["code"],
};
// The first row breaks the enum already, as real gold often does.
const gold = { code: "AB", note: "x", rows: [{ unit: "lb" }, { unit: "kg", count: 1 }] };
const document = { id: "a", tags: [], rules: [], schema, gold };

const edit = (kind, segments, value) => [{ kind, segments, by: "ann", ...(value && { value }) }];
const apply = (...decisions) => applyDecisions(document, decisions, "declared");

it.each([
  [edit("set", ["code"], "ab"), /break the schema: code /],
  [edit("set", ["rows", 1, "count"], 1.5), /rows\[1].count /],
  [edit("set", ["rows", 1, "count"], -1), /rows\[1].count /],
  [edit("set", ["rows", 1, "unit"], "oz"), /rows\[1].unit /],
  [edit("set", ["rows", 0, "unit"], "oz"), /rows\[0].unit /],
  [edit("add record", ["rows", 2], { count: 2 }), /rows\[2] lacks the required key "unit"/],
  [edit("add record", ["rows", 0], { unit: "kg", count: 1 }), /rows repeats an item/],
  [edit("remove record", ["rows", 0]), /break the schema: rows /],
  [edit("blank", ["code"]), /does not allow code to be blank/],
  [edit("blank", ["rows", 1, "unit"]), /does not allow rows\[1].unit to be blank/],
  [edit("blank", ["rows"]), /does not allow rows to be blank/],
])("refuses %j", (decision, message) => {
  const { document: revised, refusals } = apply(decision);
  expect(refusals.get(0)).toMatch(message);
  expect(revised).toBe(document);
});

it("applies what fits beside a fault of the gold's own, whatever else is refused", () => {
  const { document: revised, refusals } = apply(
    edit("blank", ["note"]),
    edit("blank", ["code"]),
    edit("set", ["rows", 1, "unit"], "g"),
    edit("set", ["rows", 0, "count"], 3),
    edit("set", ["rows", 9, "count"], 3),
  );
  expect([...refusals.keys()]).toEqual([1, 4]);
  expect(revised.gold).toEqual({
    code: "AB",
    note: null,
    rows: [
      { unit: "lb", count: 3 },
      { unit: "g", count: 1 },
    ],
  });
});
