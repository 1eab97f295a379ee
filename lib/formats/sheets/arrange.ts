// Brings tables of other arrangements to one column a field, and parts their rows by document.
import { UserError } from "../../errors";
import { isNameOf, wordsOf } from "../entries/key-names";
import { FLAGS } from "../entries/types";
import { unguarded } from "./cells";
import { plainName } from "./columns";
import type { Naming } from "./headings";
import { isEmptyRow } from "./table";
import type { Row, Table } from "./types";

export type IsField = (heading: string) => boolean;

const NOTE = /^(#|\/\/|```)/;
const SUM_ROW = /^(grand |sub ?)?(totals?|sum):?$/i;
const VERDICT = /^(true|false|yes|no|[01](\.0)?)?$/i;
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

/** `total_correct` or `correct`, where it only says yes or no, is a verdict and no ground truth. */
export function withoutVerdicts(table: Table, isField: IsField): Table {
  const { header, rows } = table;
  const verdicts = header.cells.flatMap((heading, at) => {
    const isNamed = wordsOf(heading).at(-1) === "correct" && !isField(heading);
    return isNamed && rows.every(({ cells }) => VERDICT.test(cells[at] ?? "")) ? at : [];
  });
  if (!verdicts.length) return table;
  const without = (row: Row) => ({
    ...row,
    cells: row.cells.map((cell, at) => (verdicts.includes(at) ? "" : cell)),
  });
  return { ...table, header: without(header), rows: rows.map(without) };
}

/** Whether a heading could be that of a column of fields' names. */
export const isFieldHeading = (heading: string) => FIELD_HEADING.test(plainName(heading));

export const isValueHeading = (heading: string) => /^value$/i.test(heading);

function valueColumn({ cells: headings, where }: Row, { side, answerPath }: Naming): number {
  const tests = answerPath
    ? [(heading: string) => plainName(heading) === plainName(answerPath)]
    : [(heading: string) => isNameOf(side, heading, headings), isValueHeading];
  const [first, second] =
    tests.map((test) => headings.filter(test)).find((found) => found.length) ?? [];
  if (first !== undefined && second === undefined) return headings.indexOf(first);
  throw new UserError(
    "bad_input",
    `${where} begins a table with a row for each field. Pick the column that holds the values (${FLAGS[side].answerPath}), if one does: ${headings.filter(Boolean).join(", ").slice(0, 300)}.`,
  );
}

/** Rows of a document, a field and a value become a row for each document. */
export function withFieldsAsColumns(
  table: Table,
  { findName, isField, ...naming }: Naming & { findName(table: Table): number; isField: IsField },
): Table {
  const { header } = table;
  const holdsFields = (heading: string, at: number) =>
    isFieldHeading(heading) &&
    !isField(heading) &&
    table.rows.some(({ cells }) => isField(cells[at] ?? ""));
  const fieldAt = header.cells.findIndex(holdsFields);
  if (fieldAt < 0) return table;
  const valueAt = valueColumn(header, naming);
  const nameAt = findName(table);
  if (nameAt === fieldAt || nameAt === valueAt)
    throw new UserError(
      "bad_input",
      `${header.where} has no column that names the document. Pick one (${FLAGS[naming.side].idKey}), or name the file after it.`,
    );
  const headings = new Map([[header.cells[nameAt] ?? "", 0]]);
  const rows: Row[] = [];
  for (const { cells, stored, where } of table.rows.filter((row) => row.cells[fieldAt])) {
    const field = cells[fieldAt]!;
    if (!headings.has(field)) headings.set(field, headings.size);
    const column = headings.get(field)!;
    const name = cells[nameAt] || (rows.at(-1)?.cells[0] ?? "");
    // A field that comes again is the next item of a list.
    const goesOn = rows.at(-1)?.cells[0] === name && rows.at(-1)!.cells[column] === undefined;
    if (!goesOn) rows.push({ cells: [name], stored: {}, where });
    const row = rows.at(-1)!;
    row.cells[column] = cells[valueAt] ?? "";
    if (stored?.[valueAt] !== undefined) row.stored![column] = stored[valueAt]!;
  }
  for (const row of rows) row.cells = Array.from(row.cells, (cell) => cell ?? "");
  return { ...table, header: { ...header, cells: [...headings.keys()] }, rows };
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
