import { expect, test } from "vitest";
import { listPath } from "../../disk/files";
import { folderWith, lines } from "../../test-files";
import { findStraySchema, proposeSchema } from "./find-schema";

/** A schema as an example of itself. */
const sketch = ({ type, properties, items }) => {
  if (properties)
    return Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, sketch(each)]));
  return items ? [sketch(items)] : [type].flat()[0];
};
const proposed = async (files) => sketch(proposeSchema(await listPath(folderWith(files))).schema);

test("a sheet's columns give types, and lists where a document has several values", async () => {
  const sheet = lines(
    "file;Invoice Number;zip;vendor.name;paid;total;lines.item;lines.unit",
    "a.pdf;17;0150;Acme;yes;1.234,50;Bolts;kg",
    "a.pdf;17;;;;;Nuts;kg",
    "b.pdf;18;1000;Bee;no;n/a;Tape;m",
  );
  expect(await proposed({ "gold.csv": sheet })).toEqual({
    invoice_number: "string",
    zip: "string",
    vendor: { name: "string" },
    paid: "boolean",
    total: "number",
    lines: [{ item: "string", unit: "string" }],
  });
});

const ANSWER = { total: 1, rows: [{ a: null }, { a: 2, b: "x" }] };

test.each([
  { "example.json": ANSWER },
  { "one/a.json": { result: ANSWER }, "two/a.json": { other: 1 } },
  { "run.jsonl": lines({ id: "a", output: ANSWER }) },
  { "gold/a.json": { total: 1 }, "gold/b.json": { rows: ANSWER.rows } },
  {
    "a.json": {
      object: "chat.completion",
      choices: [{ message: { content: JSON.stringify(ANSWER) } }],
    },
  },
])("an example gives its fields: %#", async (files) => {
  expect(await proposed(files)).toEqual({ total: "number", rows: [{ a: "number", b: "string" }] });
});

test("a schema is known under any name, and an answer is not taken for one", async () => {
  const files = await listPath(
    folderWith({
      "estate.json": { properties: { flat: { rooms: 2 } } },
      "Invoice.json": { type: "object", properties: { total: { type: "number" } } },
    }),
  );
  expect(findStraySchema(files).file.name).toBe("Invoice.json");
  expect(findStraySchema(files.filter(({ name }) => name === "estate.json"))).toBeUndefined();
});
