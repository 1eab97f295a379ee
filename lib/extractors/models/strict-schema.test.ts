import Ajv from "ajv";
import { expect, test } from "vitest";
import { envelop } from "./envelope";
import { strictSchema } from "./strict-schema";

const NULL = { type: "null" };

test("closes objects, folds references, and makes optional properties nullable", () => {
  const schema = {
    type: "object",
    required: ["rows"],
    properties: {
      kind: { enum: ["a", "b", null] },
      rows: { type: "array", items: { allOf: [{ $ref: "#/$defs/row" }, { required: ["n"] }] } },
    },
    $defs: {
      row: { properties: { n: { type: "integer", minimum: 0 }, s: { type: ["string", "null"] } } },
    },
  };
  const closed = (properties: object) => ({
    type: "object",
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  });
  expect(strictSchema(schema)).toEqual(
    closed({
      kind: { anyOf: [{ type: "string", enum: ["a", "b"] }, NULL] },
      rows: {
        type: "array",
        items: closed({ n: { type: "integer" }, s: { anyOf: [{ type: "string" }, NULL] } }),
      },
    }),
  );
});

test.each([
  { type: "object", additionalProperties: { type: "string" } },
  { type: "array" },
  {},
  { $ref: "#" },
])("has no strict form for a property %j", (a) =>
  expect(strictSchema({ type: "object", properties: { a } })).toBeUndefined(),
);

test("references still hold inside an envelope", () => {
  const schema = {
    type: "object",
    properties: { a: { $ref: "#/$defs/n" }, b: { $ref: "#/properties/a" }, next: { $ref: "#" } },
    $defs: { n: { type: "number" } },
  };
  const conforms = new Ajv().compile(envelop(schema, false));
  expect(conforms({ extracted_data: { a: 1, next: { b: 2 } } })).toBe(true);
  expect(conforms({ extracted_data: { a: 1, next: { b: "2" } } })).toBe(false);
});
