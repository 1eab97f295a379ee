import { expect, test } from "vitest";
import { writeTable } from "../../formats/fields/write-table";
import { readTable } from "../../formats/fields/read-table";
import { withKeywords } from "../../scoring";
import { packJson } from "../../store/packing";
import { digestSchemas } from "./quote";

const text = { type: "string" };
const schema = {
  type: "object",
  properties: { law: text, lenders: { type: "array", items: text } },
  required: ["law"],
};

test("renaming a field leaves paid answers standing, and describing it anew does not", () => {
  const edited = (change) => writeTable(schema, readTable(schema).map(change));
  const renamed = edited((row) => ({ ...row, name: `New ${row.key}`, key: `new_${row.key}` }));
  const described = edited((row) => ({ ...row, description: "As on the cover." }));
  const [first, ...later] = digestSchemas(
    [schema, renamed, described].map((each) => [packJson(each)]),
  );
  expect(Object.keys(renamed.properties)).toEqual(["new_law", "new_lenders"]);
  expect(later.map((digest) => digest === first)).toEqual([true, false]);
});

test("so does renaming a field of a shared definition, or giving it a rule", () => {
  const party = { type: "object", properties: { city: text }, propertyOrdering: ["city"] };
  const $ref = "#/$defs/party";
  const properties = { buyer: { $ref }, seller: { anyOf: [{ $ref }, { type: "null" }] } };
  const shared = { type: "object", properties, $defs: { party } };
  const ofCity = (change) =>
    writeTable(
      shared,
      readTable(shared).map((row) => (row.key === "city" ? { ...row, ...change } : row)),
    );
  const edits = [
    ofCity({ name: "Town", key: "town" }),
    withKeywords(shared, [{ field: "buyer.city", keywords: { "x-critical": true } }]),
    ofCity({ description: "Where it is registered." }),
  ];
  const [first, ...later] = digestSchemas([shared, ...edits].map((each) => [packJson(each)]));
  expect(later.map((digest) => digest === first)).toEqual([true, true, false]);
});
