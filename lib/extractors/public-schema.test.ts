import { expect, test } from "vitest";
import { publicSchema } from "./public-schema";

const scored = { type: "string", evaluation_config: "string_fuzzy" };
const plain = { type: "string" };
const around = (leaf: object) => ({
  properties: { a: { anyOf: [leaf, { items: leaf }] }, b: { $ref: "#/components/schemas/b" } },
  additionalProperties: leaf,
  $defs: { c: leaf },
  components: { schemas: { b: leaf } },
});

test("removes the wrapper and every evaluation_config, and changes no input", () => {
  const schema = { name: "n", schema_definition: { ...around(scored), evaluation_config: "skip" } };
  const before = structuredClone(schema);
  expect(publicSchema(schema)).toEqual(around(plain));
  expect(schema).toEqual(before);
});

test("keeps names and data that only look like the keyword", () => {
  const named = (leaf: object) => ({
    properties: { evaluation_config: leaf, properties: leaf, enum: leaf, ["__proto__"]: leaf },
    required: ["evaluation_config"],
    default: { evaluation_config: "a value" },
  });
  expect(JSON.stringify(publicSchema(named(scored)))).toBe(JSON.stringify(named(plain)));
});
