// Which of a table's columns names the documents.
import { UserError } from "../../errors";
import type { FormatContext } from "../entries/types";
import type { IsField } from "./arrange";
import { isNameHeading } from "./headings";
import { isEmptyRow } from "./table";
import type { Table } from "./types";

const ROWS_LOOKED_AT = 50;

/** The first column, past empty ones and the row numbers that pandas adds. */
function firstColumn({ header, rows }: Table): number {
  const filled = rows.filter((row) => !isEmptyRow(row));
  const countsRows = (at: number) => filled.every(({ cells }, row) => cells[at] === String(row));
  return header.cells.findIndex(
    (heading, at) => heading || (filled.some(({ cells }) => cells[at]) && !countsRows(at)),
  );
}

/**
 * The column that names documents, or -1 if the file's own name does. One whose cells fit known
 * documents wins over one that only has the heading for it, as an `id` that counts rows has.
 */
export function nameColumn(table: Table, file: string, context: FormatContext, isField: IsField) {
  const { cells: headings, where } = table.header;
  const columns = [...headings.keys()];
  const isNamed = (at: number) => isNameHeading(headings[at]!, context);
  const notFields = columns.filter((at) => !isField(headings[at]!));
  const named = [...notFields.filter(isNamed), ...columns.filter(isNamed)];
  if (context.idKey && !named.length)
    throw new UserError("bad_input", `${where} has no column "${context.idKey}".`);
  if (context.matches(file).length) return notFields.find(isNamed) ?? -1;
  if (context.idKey) return named[0]!;

  const namesAt = (at: number) =>
    table.rows.slice(0, ROWS_LOOKED_AT).flatMap(({ cells }) => cells[at] || []);
  const fits = (at: number) =>
    namesAt(at).filter((name) => context.matches(name).length).length * 2 > namesAt(at).length;
  // A count of pages or items may fit numbered documents by chance.
  const isText = (at: number) => namesAt(at).some((name) => /\D/.test(name));
  const likely = named.length ? named : [firstColumn(table)];
  return [...likely, ...notFields.filter(isText)].find(fits) ?? likely[0]!;
}
