import { expect, test } from "vitest";
import { groupBySystem } from "./group-by-system";

test.each([
  [["a/17.json", "a/18.json", "b/17.json"], { a: 2, b: 1 }],
  [["out/a/17.json", "out/b/17.pdf.json", "out/.DS_Store"], { a: 1, b: 1 }],
  [["gpt-5.1.jsonl", "b.jsonl.gz", "c.zip"], { "gpt-5.1": 1, b: 1, c: 1 }],
  [["a/17/result.json", "a/18/result.json"], { a: 2 }],
  [["a/bills/17.json", "a/orders/19.json"], { a: 2 }],
  [["out/a/17.json", "out/b.zip", "out/summary.json"], { a: 1, b: 1 }],
  [["a/predictions.jsonl"], { a: 1 }],
  [["17.json", "18.json"], { "": 2 }],
])("sorts %j into systems", (names, expected) => {
  const files = names.map((name) => ({ name }));
  const systems = groupBySystem(files, ["bills/17", "bills/18", "orders/19"]);
  expect(Object.fromEntries(systems.map(({ name, files }) => [name, files.length]))).toEqual(
    expected,
  );
});
