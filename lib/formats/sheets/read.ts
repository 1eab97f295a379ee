import { UserError } from "../../errors";
import { canonicalJson, type Json } from "../../json/value";
import { branchesOfType, rootBranches, type Branch } from "../../scoring";
import type { SourceFile } from "../files";
import { checkLimit } from "../limits";
import { isEmptyRow, readTable, type Row, type Table } from "./table";
import { ID_KEYS } from "../benchmark/plain/parts";
import type { Gold, KeyOf } from "../benchmark/plain/types";
import { build, type Column } from "./build";
import { isDay, isNumeric, typesOf, unguarded, type Notation } from "./cells";
import { fieldWithoutColumn, plainName, targetOf, type Target } from "./columns";
import { dateOrderIn, decimalMarksIn } from "./notation";

type FindTarget = (heading: string) => Target | undefined;

const ID_HEADINGS = new Set(ID_KEYS.map(plainName));
const NOTE = /^(#|\/\/|```)/;
const SUM_ROW = /^(grand |sub ?)?(totals?|sum):?$/i;

/**
 * The first column, past empty ones and the row numbers that pandas adds. A column that has been
 * moved from there is known by a heading such as `file`.
 */
function nameColumn({ header, rows }: Table, findTarget: FindTarget): number {
  const headings = header.cells.map(String);
  const first = headings.findIndex((heading, at) => heading || rows.some(({ cells }) => cells[at]));
  const namesDocuments = (heading: string) =>
    ID_HEADINGS.has(plainName(heading)) && !findTarget(heading);
  const isName = ID_HEADINGS.has(plainName(headings[first]!));
  const named = headings.findIndex(namesDocuments);
  if (isName || named < 0) return first;
  return named;
}

/** A row with no name belongs to the document above it, as under a merged cell. */
function rowsByDocument({ header, rows }: Table, nameAt: number, keyOf: KeyOf): Map<string, Row[]> {
  const documents = new Map<string, Row[]>();
  let current: Row[] | undefined;
  let isBelowGap = false;
  for (const row of rows) {
    const name = unguarded(String(row.cells[nameAt] ?? ""));
    const isHeader = header.cells.every((heading, at) => heading === (row.cells[at] ?? ""));
    const isAlone = row.cells.filter((cell) => cell !== "").length === 1 && row.cells[0] !== "";
    const isNote: boolean =
      isAlone && (NOTE.test(name) || ((isBelowGap || row.cells.length === 1) && /\s/.test(name)));
    isBelowGap = isEmptyRow(row) || isNote;
    if (isBelowGap || isHeader) continue;
    if (SUM_ROW.test(name))
      throw new UserError(
        "bad_input",
        `${row.where} is a row of totals, not a document. Remove it.`,
      );
    if (row.cells.slice(header.cells.length).some((cell) => cell !== ""))
      throw new UserError(
        "bad_input",
        `${row.where} has more cells than the header. Put quotes around a value that holds the separator.`,
      );
    if (name) {
      const key = keyOf(name);
      current = documents.get(key) ?? [];
      documents.set(key, current);
    }
    if (!current) throw new UserError("bad_input", `${row.where} names no document.`);
    current.push(row);
  }
  return documents;
}

/** What each column's ambiguous cells mean, going by the cells that are not. */
function notationsOf({ header, rows, delimiter }: Table, findTarget: FindTarget): Notation[] {
  const columns = header.cells.map((heading, at) => {
    const own = findTarget(String(heading))?.branches ?? [];
    const branches = [...own, ...branchesOfType(own, "array").flatMap((list) => list.items())];
    const types = typesOf(branches);
    const texts = rows.flatMap(({ cells }) => (typeof cells[at] === "string" ? cells[at] : []));
    return {
      marks: isNumeric(types) && !types.has("string") ? decimalMarksIn(texts) : [],
      dates: isDay(branches) ? texts : [],
    };
  });
  const marks = [...new Set(columns.flatMap((column) => column.marks))];
  // Where the comma marks decimals, spreadsheets separate cells with something else.
  if (!marks.length && delimiter === ",") marks.push(".");
  const dateOrder = dateOrderIn(columns.flatMap(({ dates }) => dates));
  return columns.map((column) => {
    const [decimalMark, other] = column.marks.length ? column.marks : marks;
    return { decimalMark: other ? undefined : decimalMark, dateOrder };
  });
}

function columnsFor(
  root: Branch[],
  { header, rows }: Table,
  nameAt: number,
  notations: Notation[],
): Column[] {
  const headings = header.cells.map(String);
  const columns: Column[] = [];
  let unknown: string | undefined;
  headings.forEach((heading, at) => {
    const target = targetOf(heading, root);
    // Documents may be named by one of their own fields, such as an invoice's number.
    const isOnlyName = ID_HEADINGS.has(plainName(heading)) || headings.lastIndexOf(heading) > at;
    if (at < nameAt && !heading) return;
    if (at === nameAt && (!target || isOnlyName)) return;
    if (target) columns.push({ ...target, at, heading, notation: notations[at]! });
    else if (rows.some(({ cells }) => (cells[at] ?? "") !== "")) unknown ??= heading;
  });
  // A column of notes is harmless, but a misspelt heading would leave a field blank in the gold.
  const missing =
    unknown === undefined
      ? undefined
      : fieldWithoutColumn(
          root,
          columns.map(({ steps }) => steps),
        );
  if (missing !== undefined)
    throw new UserError(
      "bad_input",
      `${header.where}: the schema has no field "${unknown}"${missing && `, and its field "${missing}" has no column`}. Rename the column or remove it.`,
    );
  return columns;
}

/** A sheet whose first column names the document and whose others are paths in its schema. */
export function readGoldSheet(file: SourceFile, keyOf: KeyOf, schemas: Json[]): Gold[] {
  const distinct = new Map(schemas.map((schema) => [canonicalJson(schema), schema]));
  const roots = [...distinct.values()].map(rootBranches);
  const findTarget: FindTarget = (heading) => {
    for (const root of roots) {
      const target = targetOf(heading, root);
      if (target) return target;
    }
  };
  const table = readTable(file, (headings) => headings.slice(1).some(findTarget));
  if (!table)
    throw new UserError(
      "bad_input",
      `${file.name} has no header that names a field of the schema. Its first column names the document and the others are paths, as in file,total,lines.amount.`,
    );
  checkLimit("rows", table.rows.length, file.name);
  const nameAt = nameColumn(table, findTarget);
  const notations = notationsOf(table, findTarget);
  return [...rowsByDocument(table, nameAt, keyOf)].map(([key, rows]) => ({
    key,
    where: rows[0]!.where,
    source: () =>
      Buffer.from(JSON.stringify([notations, table.header.cells, rows.map(({ cells }) => cells)])),
    read(_, schema) {
      const columns = columnsFor(rootBranches(schema), { ...table, rows }, nameAt, notations);
      return (columns.length ? build(rows, columns) : undefined) ?? {};
    },
  }));
}
