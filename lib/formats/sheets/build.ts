import { isUserError, UserError } from "../../errors";
import { setKey } from "../../json/path";
import { sameJson, stringifyJson, type Json, type JsonObject } from "../../json/value";
import { branchesOfType } from "../../scoring";
import { parseJson } from "../parsing/json-text";
import { groupBy } from "../../group-by";
import { readCell, typesOf, type Notation } from "./cells";
import { EACH_ROW, type Step, type Target } from "./columns";
import { fromPython } from "./python";
import type { Row } from "./types";

export interface Column extends Target {
  at: number;
  heading: string;
  notation: Notation;
  /** Told of a cell that is not of its field's type, which then stays text. Else it is refused. */
  onFault?(message: string): void;
}

const cellOf = (row: Row, { at }: Column) => row.cells[at] ?? "";
const isFilled = (row: Row, columns: Column[]) => columns.some((each) => cellOf(row, each) !== "");
const inside = (columns: Column[]) =>
  columns.map((column) => ({ ...column, steps: column.steps.slice(1) }));

function valueOf(row: Row, column: Column, branches = column.branches): Json | undefined {
  const cell = cellOf(row, column);
  if (cell === "") return undefined;
  const { at, heading, notation, onFault } = column;
  try {
    return readCell(cell, row.stored?.[at], branches, notation, `${row.where}: ${heading}`);
  } catch (error) {
    if (!onFault || !isUserError(error)) throw error;
    onFault(error.message);
    return cell;
  }
}

/** The one value that a document's rows give, however often they repeat it. */
function agreedValue(rows: Row[], column: Column, read: (row: Row) => Json | undefined) {
  let first: { value: Json; row: Row } | undefined;
  for (const row of rows) {
    const value = read(row);
    if (value === undefined) continue;
    first ??= { value, row };
    if (!sameJson(first.value, value))
      throw new UserError(
        "bad_input",
        `${row.where}: ${column.heading} is ${stringifyJson(value)}, but ${stringifyJson(first.value)} for the same document in ${first.row.where}. Outside a list, repeat a value or leave it empty.`,
      );
  }
  return first?.value;
}

/** A row for each item of a cell that lists several, which further rows may only repeat. */
function splitCell(filled: Row[], column: Column): Row[] {
  const [text = "", other] = new Set(filled.map((row) => cellOf(row, column)));
  const parts = text.split(text.includes(";") ? ";" : "\n").map((part) => part.trim());
  if (other !== undefined || parts.length < 2 || text.startsWith("{")) return filled;
  const [row] = filled as [Row];
  return parts.map((part) => ({ ...row, cells: row.cells.with(column.at, part) }));
}

/**
 * A column that is a whole list has one item a row, or all of it in one cell: as JSON, or set off
 * by semicolons or line breaks.
 */
function buildColumn(rows: Row[], column: Column): Json | undefined {
  const lists = branchesOfType(column.branches, "array");
  if (!lists.length) return agreedValue(rows, column, (row) => valueOf(row, column));
  const wholeList = (row: Row) => {
    const text = cellOf(row, column);
    const parsed = text.startsWith("[") ? parseJson(fromPython(text), row.where) : undefined;
    return parsed && !parsed.broken ? parsed.value : undefined;
  };
  const items = lists.flatMap((list) => list.items());
  const filled = rows.filter((row) => isFilled(row, [column]));
  if (filled.length && filled.every(wholeList)) return agreedValue(filled, column, wholeList);
  return splitCell(filled, column)
    .map((row) => valueOf(row, column, items))
    .filter((item) => item !== undefined);
}

/**
 * The rows of each item of a list. Every row starts an item, except one that adds to a list inside
 * the item above it, and repeats that item's own values or leaves them empty.
 */
function rowsByItem(rows: Row[], columns: Column[]): Row[][] {
  const isInnerList = ({ steps, branches }: Column) =>
    steps.includes(EACH_ROW) || typesOf(branches).has("array");
  const inner = columns.filter(isInnerList);
  const own = columns.filter((column) => !isInnerList(column));
  const items: Row[][] = [];
  for (const row of rows.filter((each) => isFilled(each, columns))) {
    const above = items.at(-1);
    const repeats = (column: Column) =>
      ["", cellOf(above![0]!, column)].includes(cellOf(row, column));
    if (above && isFilled(row, inner) && own.every(repeats)) above.push(row);
    else items.push([row]);
  }
  return items;
}

const isEmpty = (value: Json | undefined): boolean =>
  value === undefined || (typeof value === "object" && Object.values(value ?? {}).every(isEmpty));

/** The value that these columns make of one document's rows. All their steps start at it. */
export function build(rows: Row[], columns: Column[]): Json | undefined {
  const [first] = columns as [Column];
  const kindOf = ({ steps: [step] }: Column) => (step === EACH_ROW ? "row" : typeof step);
  const rival = columns.find(
    (each) => each !== first && (kindOf(each) !== kindOf(first) || !each.steps.length),
  );
  if (rival)
    throw new UserError(
      "bad_input",
      `${rows[0]!.where}: the columns "${first.heading}" and "${rival.heading}" fill the same field. Keep one.`,
    );
  const step: Step | undefined = first.steps[0];
  if (step === undefined) return buildColumn(rows, first);

  const present = (items: (Json | undefined)[]) => items.filter((item) => !isEmpty(item)) as Json[];
  if (step === EACH_ROW) {
    const below = inside(columns);
    return present(rowsByItem(rows, below).map((item) => build(item, below)));
  }
  const children = [...groupBy(columns, ({ steps }) => String(steps[0]))];
  if (typeof step === "number") {
    children.sort(([a], [b]) => Number(a) - Number(b));
    return present(children.map(([, own]) => build(rows, inside(own))));
  }
  const object: JsonObject = {};
  for (const [key, own] of children) {
    const value = build(rows, inside(own));
    const isNullable = own[0]!.steps.length === 1 && typesOf(own[0]!.branches).has("null");
    if (value !== undefined || isNullable) setKey(object, key, value ?? null);
  }
  return Object.keys(object).length ? object : undefined;
}
