// Where each cell of a document stands: single fields in a form, and every list in a table.
import { formatPath, isIndex, type Segment } from "../../json/path";
import { FORM } from "./blocks";
import type { Lines } from "./lines";
import { Integers } from "./packed-cells";

export interface LaidRow {
  /** Its place in the ground truth or, if it is invented, in the answer. */
  path: Segment[];
  lines: number[];
}

export interface LaidTable {
  /** Its rows' path without indexes, such as `rows[]`. The form has its own. */
  key: string;
  /** The path from a row to each column's cell. */
  columns: Segment[][];
  /** Each of the form's fields is a row. */
  rows: LaidRow[];
}

interface Draft extends LaidTable {
  rowAt: Map<string, LaidRow>;
  columnAt: Map<string, number>;
}

const draftOf = (key: string): Draft => ({
  key,
  columns: [],
  rows: [],
  rowAt: new Map(),
  columnAt: new Map(),
});

function keyOfTable(row: Segment[]): string {
  const path = formatPath(row.map((segment) => (isIndex(segment) ? 0 : segment)));
  return path.replaceAll("[0]", "[]");
}

function columnIn({ columns, columnAt }: Draft, path: Segment[]): number {
  const key = path.join("\0");
  if (!columnAt.has(key)) columnAt.set(key, columns.push(path) - 1);
  return columnAt.get(key)!;
}

export function layOut(lines: Lines): { tables: LaidTable[]; columnOf: Integers } {
  const form = draftOf(FORM);
  const drafts = new Map([[FORM, form]]);
  const columnOf = new Integers();
  let open: { table: Draft; row: LaidRow; inventor: number } | undefined;
  for (let line = 0; line < lines.length; line++) {
    const { path, inventor } = lines.place(line);
    const depth = path.findLastIndex(isIndex) + 1;
    if (!depth) {
      form.rows.push({ path, lines: [line] });
      columnOf.push(0);
      continue;
    }
    const isSameRow =
      open?.inventor === inventor &&
      open.row.path.length === depth &&
      open.row.path.every((segment, at) => segment === path[at]);
    if (!open || !isSameRow) {
      const rowPath = path.slice(0, depth);
      const key = keyOfTable(rowPath);
      const table = drafts.get(key) ?? draftOf(key);
      drafts.set(key, table);
      const rowKey = `${inventor} ${rowPath.filter(isIndex)}`;
      const row = table.rowAt.get(rowKey) ?? { path: rowPath, lines: [] };
      if (!row.lines.length) table.rowAt.set(rowKey, table.rows[table.rows.push(row) - 1]!);
      open = { table, row, inventor };
    }
    open.row.lines.push(line);
    columnOf.push(columnIn(open.table, path.slice(depth)));
  }
  const tables = [...drafts.values()].filter(({ rows }) => rows.length);
  return { tables: tables.map(({ key, columns, rows }) => ({ key, columns, rows })), columnOf };
}
