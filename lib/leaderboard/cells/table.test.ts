import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { formatPath } from "../../json/path";
import { CELL_LAYOUT, explainDocument, scoreDocument } from "../../scoring";
import { predictionFormat, traceFormat } from "../../store/formats";
import { fromChunks, packJson } from "../../store/packing";
import { cellsAsCsv } from "./csv";
import { findDoubt } from "./doubts";
import { CellTable } from "./table";
import { characterStretches, differs } from "../../mistakes/text-difference";

const object = (properties) => ({ type: "object", properties });
const TEXT = { type: "string" };
const NUMBER = { type: "number" };

function sourcesOf(schema, gold, outputs, rulebook = "declared") {
  const document = { schema, gold, rules: [] };
  const runs = outputs.map((output) => {
    const { trace } = scoreDocument(document, { output }, rulebook);
    return {
      prediction: [predictionFormat.pack({ answer: { output } })],
      trace: [traceFormat.pack({ ...trace, layout: CELL_LAYOUT, judged: [] })],
    };
  });
  return { name: "doc", rulebook, content: [packJson(document)], runs };
}
const rowsOf = (sources) =>
  new CellTable(sources).window({ offset: 0, limit: 100, expand: true }).rows;

const EXACT = { ...TEXT, evaluation_config: "string_exact" };
const LIST = { type: "array", items: TEXT };

// prettier-ignore
test.each([
  ["declared", TEXT, "Bell Labs", "Bell Labs, Holmdel, N. J.", "The answer adds “Holmdel, N. J.”, so it does not count as the same in meaning."],
  ["declared", TEXT, "Acme", "ACME", "The answer differs only in capitals, but it still counts as the same in meaning."],
  ["declared", EXACT, "1.5 kg", "15 kg", "The answer has “15” in place of “1.5”, so it does not count as exactly the same text."],
  ["declared", NUMBER, 1234567.1, 1234567.3, "The answer is 0.2 too high, so it does not count as within 0.001 of the expected number."],
  ["declared", NUMBER, 2, 1.9995, "The answer is 0.0005 too low, but it still counts as within 0.001 of the expected number."],
  ["declared", TEXT, null, "x1", "The answer gives “x1”, but the ground truth has no such value here."],
  ["unified", NUMBER, 4.2, 4200, "The answer is 1,000 times too large."],
  ["unified", NUMBER, -5, 5, "The answer has the opposite sign."],
  ["unified", NUMBER, 5, "5", "The answer is text where a number is expected."],
  ["unified", TEXT, null, "N/A", "A blank is expected, but the answer gives “N/A”."],
  ["unified", TEXT, "Acme", "acme", "The answer differs only in capitals, which these scoring rules count as wrong."],
  ["unified", LIST, ["a", "b"], ["b", "a"], "The answer has the same items in another order. A list of plain values is one cell, and must match as a whole."],
  ["unified", TEXT, "same", "same", null],
])("%s %j: %j against %j is explained", (rulebook, field, expected, given, reason) => {
  const [row] = rowsOf(sourcesOf(object({ v: field }), { v: expected }, [{ v: given }], rulebook));
  expect(row.answers[0].reason).toBe(reason);
});

test.each([
  ["INV-20413", "INV-20418", [["3", "8"]]],
  [
    "red fox den",
    "big red fox",
    [
      ["", "big "],
      [" den", ""],
    ],
  ],
  [
    "short paper",
    "Short Paper",
    [
      ["s", "S"],
      ["p", "P"],
    ],
  ],
  ["дом один", "дом двое", [["один", "двое"]]],
  ["a😀", "a😁", [["😀", "😁"]]],
  [`${"a ".repeat(9000)}x`, `${"a ".repeat(9000)}y`, [["x", "y"]]],
])("the differing characters are found: %#", (expected, given, changes) => {
  const stretches = characterStretches(expected, given);
  expect(stretches.filter(differs).map((each) => [each.expected, each.given])).toEqual(changes);
  expect(stretches.map((each) => each.expected).join("")).toBe(expected);
  expect(stretches.map((each) => each.given).join("")).toBe(given);
});

const schema = object({
  note: TEXT,
  rows: { type: "array", items: object({ name: TEXT, n: NUMBER }) },
});
const gold = { rows: [{ name: "ash", n: 1 }, { name: "elm" }, { name: "oak", n: 3 }] };
const first = {
  note: "paid",
  rows: [
    { name: "fir", n: 9 },
    { name: "elm", n: 2 },
    { name: "ash", n: 4 },
  ],
};
const second = { note: "due", rows: gold.rows.toReversed() };

test.each(["declared", "unified"])(
  "the packed table and the CSV hold what the plain explanation gives: %s",
  (rulebook) => {
    const rows = rowsOf(sourcesOf(schema, gold, [first, second], rulebook));
    [first, second].forEach((output, run) => {
      const side = (each) =>
        each ? [formatPath(each.path), JSON.stringify(each.value)] : ["", ""];
      const plain = explainDocument({ schema, gold, rules: [] }, { output }, rulebook).map(
        (cell) => [cell.verdict, ...side(cell.gold), ...side(cell.predicted)],
      );
      const shown = (each) => [each?.path ?? "", each?.text ?? ""];
      const packed = rows
        .filter(({ answers }) => answers[run].verdict)
        .map((row) => [
          row.answers[run].verdict,
          ...shown(row.gold),
          ...shown(row.answers[run].predicted),
        ]);
      expect(packed).toEqual(plain);
      const csv = fromChunks(cellsAsCsv([sourcesOf(schema, gold, [output], rulebook)]));
      expect(parse(csv).map((line) => line.slice(1, 6))).toEqual(plain);
    });
    expect(rows.filter(({ path }) => path === "note")).toHaveLength(1);
  },
);

test("every expected value that breaks the schema is marked, and no other", () => {
  const broken = { rows: [{ n: "one" }, { n: 2 }, { n: "three" }] };
  expect(rowsOf(sourcesOf(schema, broken, [])).map(({ schemaFault }) => !!schemaFault)).toEqual([
    true,
    false,
    true,
  ]);
});

test("a hallucinated cell names what the ground truth would have to gain", () => {
  const find = (path) => findDoubt({ sources: sourcesOf(schema, gold, [first]), path });
  expect(find("note")).toMatchObject({ kind: "gold lacks it", segments: ["note"], value: "paid" });
  expect(find("rows[1].n")).toMatchObject({ segments: ["rows", 1, "n"], gold: null, value: 2 });
  expect(find("rows[0].n")).toMatchObject({
    kind: "missing record",
    segments: ["rows", 3],
    value: { name: "fir", n: 9 },
  });
  expect(find("rows[2].n")).toBeUndefined();
});

describe("as a form and tables", () => {
  const list = (items) => ({ type: "array", items });
  const schema = object({
    dueDate: TEXT,
    payer: object({ vat_id: { ...TEXT, title: "VAT number" } }),
    rows: list(object({ id: TEXT, sum: NUMBER, note: TEXT, tags: list(TEXT) })),
  });
  const rows = Array.from({ length: 120 }, (_, at) => ({ id: `r${at}`, sum: at + 0.5 }));
  const gold = {
    dueDate: "soon",
    payer: { vat_id: "X1" },
    rows: rows.with(1, { id: "r1", tags: ["a"] }),
  };
  const changed = gold.rows.with(70, { id: "r70", sum: 7, note: "n" });
  const output = { ...gold, rows: [{ id: "new" }, ...changed.toSpliced(3, 1)].reverse() };
  const table = new CellTable(sourcesOf(schema, gold, [output, gold]));

  test("fields have their titles, and a list inside a list has its own table", () => {
    const [form, list, inner] = table.tables({}).tables;
    expect(form.rows).toMatchObject([
      { label: "Due date" },
      { label: "VAT number", group: "Payer" },
    ]);
    expect(list).toMatchObject({ size: 121, faultyRows: 3, inventedRows: 1 });
    expect(list.columns.map(({ title }) => title)).toEqual(["Id", "Sum", "Note"]);
    expect(inner).toMatchObject({ title: "Rows › Tags", rows: [{ label: "2.1" }] });
  });

  test("a run's faults stand in the ground truth's rows, whatever its own order", () => {
    const { tables, found } = table.tables({ verdict: "faulty" });
    expect(tables[0].rows.map(({ label, unpaired }) => unpaired ?? label)).toEqual([
      "4",
      "71",
      "invented",
    ]);
    expect(tables[0].rows[1].cells.slice(1)).toMatchObject([
      { column: 1, expected: "70.5", faults: [{ run: 0, verdict: "wrong", given: "7" }] },
      { column: 2, expected: null, faults: [{ run: 0, verdict: "hallucinated", given: "n" }] },
    ]);
    expect(found).toMatchObject({ table: "rows[]", row: 0, column: 0 });
  });

  test("a cell is found in its block of rows, by a value or from the fault before it", () => {
    const { index } = table.tables({ search: "70.5" }).found;
    expect(table.tables({ cell: index }).tables[1].offset).toBe(50);
    expect(table.tables({ cell: index, step: "next" }).found).toMatchObject({ row: 70, column: 2 });
    expect(table.tables({ cell: index, step: "previous" }).found).toMatchObject({
      row: 3,
      column: 1,
    });
  });
});
