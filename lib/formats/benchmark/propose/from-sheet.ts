import { setKey } from "../../../json/path";
import { own, type Json, type JsonObject } from "../../../json/value";
import { readNumber } from "../../../scoring";
import { namesACode } from "../../fields/list-words";
import { keyOfName } from "../../fields/rows";
import type { SourceFile } from "../../disk/files";
import { readTables } from "../../sheets/table";
import type { Table } from "../../sheets/types";
import { schemaOfExamples } from "./from-examples";

const NO_VALUE = /^(|null|none|n\/?a|[-–—])$/i;

interface Column {
  keys: string[];
  /** How many of its keys lead to a list that the heading marks, as in `lines[].amount`. */
  listDepth?: number;
  cells: string[];
  /** Some document has several different values in it. */
  varies: boolean;
}

const nameColumnOf = ({ header }: Table) => header.cells.findIndex((heading) => heading !== "");

export const documentsNamedIn = (table: Table) =>
  table.rows.flatMap(({ cells }) => cells[nameColumnOf(table)] || []);

export const tablesOf = (file: SourceFile) =>
  readTables(file, (headings) => headings.filter(Boolean).length > 1);

function columnsOf(table: Table): Column[] {
  const { header, rows } = table;
  const nameAt = nameColumnOf(table);
  return header.cells.flatMap((heading, at) => {
    if (at <= nameAt || heading === "") return [];
    const words = heading.split(/(?<=\w\w|])\.(?=\S)/);
    const marked = words.findIndex((word) => /\[\d*]$/.test(word));
    const firstValues = new Map<string, string>();
    let document = "";
    let varies = false;
    for (const { cells } of rows) {
      document = cells[nameAt] || document;
      const cell = cells[at] ?? "";
      if (cell === "") continue;
      if (!firstValues.has(document)) firstValues.set(document, cell);
      varies ||= firstValues.get(document) !== cell;
    }
    return {
      keys: words.map((word) => keyOfName(word.replace(/\[\d*]$/, "")) || word),
      listDepth: marked < 0 ? undefined : marked + 1,
      cells: rows.map(({ cells }) => cells[at] ?? "").filter((cell) => !NO_VALUE.test(cell)),
      varies,
    };
  });
}

/** A value of the type that all of a column's cells have. */
function sampleOf({ keys, cells }: Column): Json {
  const isAmount = (cell: string) => !/^0\d/.test(cell) && readNumber(cell) !== undefined;
  if (!cells.length) return "";
  if (cells.every((cell) => /^(true|false|yes|no)$/i.test(cell))) return true;
  return cells.every(isAmount) && !namesACode(keys.at(-1)!) ? 0 : "";
}

/**
 * A schema from a sheet's columns. A column is in a list if its heading says so, or if a document
 * has several values in it or in another column of its group.
 */
export function schemaOfTable(table: Table): JsonObject | undefined {
  const columns = columnsOf(table);
  if (!columns.length) return undefined;
  const lists = new Set(
    columns.flatMap(({ keys, listDepth, varies }) =>
      listDepth || varies ? keys.slice(0, listDepth ?? 1).join(".") : [],
    ),
  );
  const example: JsonObject = {};
  for (const column of columns) {
    let parent = example;
    column.keys.forEach((key, at) => {
      const isList = lists.has(column.keys.slice(0, at + 1).join("."));
      const value = at === column.keys.length - 1 ? sampleOf(column) : {};
      const [present] = [own(parent, key)].flat();
      if (typeof present !== "object") setKey(parent, key, isList ? [value] : value);
      parent = [own(parent, key)].flat()[0] as JsonObject;
    });
  }
  return schemaOfExamples([example]);
}
