// How a sheet writes what a single cell leaves open, such as 1,234 or 03/04/2024.
import {
  branchesOfType,
  dateOrderIn,
  decimalMarksIn,
  notationOf,
  readDay,
  type Branch,
  type DateOrder,
} from "../../scoring";
import { isDay, isNumeric, typesOf, type Notation } from "./cells";
import type { Row, Table } from "./types";

/** What the schema says of a field's dates and sums, in a keyword or in its description. */
export const notationSaidBy = (branches: Branch[]) =>
  branches.reduce<Notation>((around, branch) => notationOf(branch, around), {});

/** A workbook's date says which of the numbers that it shows is the day. */
function orderOfDates(rows: Row[], at: number): DateOrder | undefined {
  for (const { cells, stored } of rows) {
    const value = stored?.[at];
    if (typeof value !== "object" || !("date" in value)) continue;
    const day = value.date.slice(0, 10);
    const shown = cells[at]!.split(" ")[0]!;
    const isDayFirst = readDay(shown, "day first") === day;
    if (isDayFirst !== (readDay(shown, "month first") === day))
      return isDayFirst ? "day first" : "month first";
  }
}

/** Each column's notation, going by the cells that can be read only one way. */
export function notationsOf(
  { header, rows, delimiter }: Table,
  branchesAt: (heading: string) => Branch[],
  pickedOrder?: DateOrder,
): Notation[] {
  const columns = header.cells.map((heading, at) => {
    const own = branchesAt(heading);
    const branches = [...own, ...branchesOfType(own, "array").flatMap((list) => list.items())];
    const types = typesOf(branches);
    const texts = rows.flatMap(({ cells, stored }) =>
      cells[at] && stored?.[at] === undefined ? cells[at] : [],
    );
    return {
      isNumber: isNumeric(types),
      marks: isNumeric(types) && !types.has("string") ? decimalMarksIn(texts) : [],
      dates: isDay(branches) ? texts : [],
      said: notationSaidBy(branches),
      storedOrder: orderOfDates(rows, at),
    };
  });
  const marks = [...new Set(columns.flatMap((column) => column.marks))];
  // Where the comma marks decimals, spreadsheets separate cells with something else.
  if (!marks.length && delimiter === ",") marks.push(".");
  const sheetOrder = dateOrderIn(columns.flatMap(({ dates }) => dates));
  return columns.map(({ isNumber, marks: own, dates, said, storedOrder }) => {
    const [decimalMark, other] = own.length ? own : marks;
    const shownOrder = dates.length ? (pickedOrder ?? dateOrderIn(dates) ?? sheetOrder) : undefined;
    return {
      decimalMark: said.decimalMark ?? (isNumber && !other ? decimalMark : undefined),
      dateOrder: said.dateOrder ?? shownOrder ?? storedOrder,
    };
  });
}
