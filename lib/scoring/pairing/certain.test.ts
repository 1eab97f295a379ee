import { expect, test } from "vitest";
import { randomCase } from "../../testing/random-documents";
import { cellsMatch } from "../match";
import { prepare } from "../prepare";
import { Work } from "../work";
import { certainPartners } from "./certain";
import { solveDense } from "./dense";

const rowsOf = (tree) => tree.entries.get("rows").items;
const correctCells = (row, other) =>
  row && other
    ? row.children.filter(
        (cell, at) =>
          cell && other.children[at] && cellsMatch(cell, other.children[at], new Work()),
      ).length
    : 0;

function best(table) {
  const mates = solveDense(table.flat(), table.length, table[0].length);
  return mates.reduce((sum, mate, row) => sum + (table[row][mate] ?? 0), 0);
}

test("every pairing that lacks a certain pair has fewer correct cells", () => {
  let certain = 0;
  for (let seed = 0; seed < 4000; seed++) {
    const { document, answer } = randomCase("keyed", seed, 6).arrange();
    const trees = prepare(document, answer, "unified");
    const [gold, predicted] = [trees.gold, trees.predicted].map(rowsOf);
    const table = gold.map((row) => predicted.map((other) => correctCells(row, other)));
    certainPartners(gold, predicted).forEach((other, row) => {
      if (other < 0) return;
      certain++;
      expect(best(table.with(row, table[row].with(other, 0))), `seed ${seed}`).toBeLessThan(
        best(table),
      );
    });
  }
  expect(certain).toBeGreaterThan(500);
});

test("a value that another row accepts as an alternate is not one row's own", () => {
  const schema = { properties: { rows: { type: "array", items: { properties: { name: {} } } } } };
  const rules = [{ field_path: "rows[1].name", evidence: [{ value: "a" }] }];
  const document = { schema, gold: { rows: [{ name: "a" }, { name: "b" }, { name: "c" }] }, rules };
  const trees = prepare(document, { output: { rows: [{ name: "c" }, { name: "a" }] } }, "unified");
  expect(certainPartners(rowsOf(trees.gold), rowsOf(trees.predicted))).toEqual([-1, -1, 0]);
});
