// Brings tables of other arrangements to one column a field, and parts their rows by document.
import { UserError } from "../../errors";
import { isNameOf } from "../entries/key-names";
import { unguarded } from "./cells";
import { plainName } from "./columns";
import { isNameHeading, type Naming } from "./headings";
import { isEmptyRow } from "./table";
import type { Row, Table } from "./types";

type IsField = (heading: string) => boolean;

const NOTE = /^(#|\/\/|```)/;
const SUM_ROW = /^(grand |sub ?)?(totals?|sum):?$/i;
const FIELD_HEADING = /^(field|fieldname|fieldpath|path|attribute|property)$/;

/** A heading such as `lines`, merged across `item` and `amount` in the row below. */
export function withSubheadings(table: Table, isField: IsField): Table {
  const { header } = table;
  const [below, ...rows] = table.rows;
  if (!below) return table;
  let above = "";
  const joined = below.cells.map((sub, at) => {
    const own = header.cells[at] ?? "";
    above = own || above;
    return sub && sub !== own ? `${above}.${sub}` : own;
  });
  const isJoined = (heading: string, at: number) => heading !== (header.cells[at] ?? "");
  const changed = joined.filter(isJoined);
  if (changed.length < 2 || !changed.every(isField)) return table;
  const cells = [...joined, ...header.cells.slice(joined.length)];
  return { ...table, header: { ...header, cells }, rows };
}

/** The columns of a table that has a row for each field, if it is one. */
export function fieldAndValueAt(headings: string[], { side, answerPath }: Naming) {
  const field = headings.findIndex((heading) => FIELD_HEADING.test(plainName(heading)));
  const tests = answerPath
    ? [(heading: string) => plainName(heading) === plainName(answerPath)]
    : [(heading: string) => isNameOf(side, heading), (heading: string) => /^value$/i.test(heading)];
  const value = tests.map((test) => headings.findIndex(test)).find((at) => at >= 0);
  return field < 0 || value === undefined ? undefined : { field, value };
}

/** Rows of a document, a field and a value become a row for each document. */
export function withFieldsAsColumns(table: Table, naming: Naming, isField: IsField): Table {
  const { header } = table;
  const at = fieldAndValueAt(header.cells, naming);
  if (!at || isField(header.cells[at.field]!)) return table;
  const nameAt = header.cells.findIndex((heading) => isNameHeading(heading, naming));
  const headings = new Map([[header.cells[nameAt] ?? "", 0]]);
  const rows: Row[] = [];
  for (const { cells, stored, where } of table.rows.filter((row) => row.cells[at.field])) {
    const field = cells[at.field]!;
    if (!headings.has(field)) headings.set(field, headings.size);
    const column = headings.get(field)!;
    const name = cells[nameAt] || (rows.at(-1)?.cells[0] ?? "");
    // A field that comes again is the next item of a list.
    const goesOn = rows.at(-1)?.cells[0] === name && rows.at(-1)!.cells[column] === undefined;
    if (!goesOn) rows.push({ cells: [name], stored: {}, where });
    const row = rows.at(-1)!;
    row.cells[column] = cells[at.value] ?? "";
    if (stored?.[at.value] !== undefined) row.stored![column] = stored[at.value]!;
  }
  for (const row of rows) row.cells = Array.from(row.cells, (cell) => cell ?? "");
  return { ...table, header: { ...header, cells: [...headings.keys()] }, rows };
}

/** The column whose heading says that it names the document, if there is one. */
export function namedColumn({ header }: Table, naming: Naming, isField: IsField) {
  const named = header.cells.flatMap((heading, at) => (isNameHeading(heading, naming) ? at : []));
  return named.find((at) => !isField(header.cells[at]!)) ?? named[0];
}

/** The first column, past empty ones and the row numbers that pandas adds. */
export function firstColumn({ header, rows }: Table): number {
  const filled = rows.filter((row) => !isEmptyRow(row));
  const countsRows = (at: number) => filled.every(({ cells }, row) => cells[at] === String(row));
  return header.cells.findIndex(
    (heading, at) => heading || (filled.some(({ cells }) => cells[at]) && !countsRows(at)),
  );
}

/** The rows that hold values: not notes, gaps or the header again. */
export function dataRows({ header, rows }: Table): Row[] {
  let isBelowGap = false;
  return rows.filter((row) => {
    const [first = ""] = row.cells;
    // A note that is merged across the table fills every cell.
    const isAlone = first !== "" && row.cells.every((cell) => cell === "" || cell === first);
    const isApart = isBelowGap || row.cells.length < Math.min(2, header.cells.length);
    const isNote: boolean = isAlone && (NOTE.test(first) || (isApart && /\s/.test(first)));
    isBelowGap = isEmptyRow(row) || isNote;
    if (isBelowGap || header.cells.every((heading, at) => heading === (row.cells[at] ?? "")))
      return false;
    if (row.cells.slice(header.cells.length).some((cell) => cell !== ""))
      throw new UserError(
        "bad_input",
        `${row.where} has more cells than the header. Put quotes around a value that holds the separator.`,
      );
    return true;
  });
}

/** Each row with its document's name. One that has none belongs to the document above it. */
export function* namedRows(table: Table, nameAt: number): Iterable<[string, Row]> {
  let name = "";
  for (const row of dataRows(table)) {
    name = unguarded(row.cells[nameAt] ?? "") || name;
    if (SUM_ROW.test(name))
      throw new UserError(
        "bad_input",
        `${row.where} is a row of totals, not a document. Remove it.`,
      );
    if (!name) throw new UserError("bad_input", `${row.where} names no document.`);
    yield [name, row];
  }
}
