import { expect, test } from "vitest";
import { writeTable } from "../../formats/fields/write-table";
import { readTable } from "../../formats/fields/read-table";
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
