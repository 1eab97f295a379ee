import { formatPath, pathKey, type Segment } from "@/lib/json/path";
import type { ValueRow } from "@/lib/truth/tasks/values";

type Value = Extract<ValueRow, { kind: "value" }>;

/** One list's values, to be typed in a table. */
export interface ValueList {
  segments: Segment[];
  /** The path from a record to each of its values, by its name. */
  columns: Map<string, Segment[]>;
  /** By each record's index, its values by their columns. */
  records: Map<number, Map<string, Value>>;
  /** How many records the list has, if its end is on this page. */
  length?: number;
}

/** Parts a page of values into the single fields and a table for each list. */
export function inLists(rows: ValueRow[]): { fields: Value[]; lists: ValueList[] } {
  const fields: Value[] = [];
  const lists = new Map<string, ValueList>();
  function listAt(segments: Segment[]): ValueList {
    const key = pathKey(segments);
    if (!lists.has(key)) lists.set(key, { segments, columns: new Map(), records: new Map() });
    return lists.get(key)!;
  }
  for (const row of rows) {
    if (row.kind === "end of list") {
      const list = listAt(row.segments);
      list.length = row.length;
      for (const field of row.fields) list.columns.set(formatPath(field), field);
      continue;
    }
    const at = row.segments.findLastIndex((segment) => typeof segment === "number");
    if (at < 0) {
      if (row.kind === "value") fields.push(row);
      continue;
    }
    const { columns, records } = listAt(row.segments.slice(0, at));
    const index = row.segments[at] as number;
    if (!records.has(index)) records.set(index, new Map());
    if (row.kind === "record") continue;
    const field = row.segments.slice(at + 1);
    columns.set(formatPath(field), field);
    records.get(index)!.set(formatPath(field), row);
  }
  return { fields, lists: [...lists.values()] };
}
