import { LRUCache } from "lru-cache";
import type { CellQuery, TablesQuery } from "./query";
import { sizeOf, type CellSources } from "./sources";
import { CellTable } from "./table";

export { cellsAsCsv } from "./csv";
export { findDoubt } from "./doubts";

// Many short documents, or one enormous one, stay ready for paging.
const MAX_BYTES = 40 << 20;
const MIN_BYTES = 1 << 18;
const tables = new LRUCache<string, CellTable>({
  maxSize: MAX_BYTES,
  ttl: 10 * 60_000,
  ttlAutopurge: true,
});

/** Without `sources`, a view is given only if the cells for `key` are still held. */
export interface Asking<Query> {
  key: string;
  query: Query;
  sources?: CellSources;
}

function tableFor({ key, sources }: Asking<unknown>): CellTable | undefined {
  if (sources && !tables.has(key)) {
    const size = Math.min(Math.max(sizeOf(sources), MIN_BYTES), MAX_BYTES);
    // Room is made first, so that two large tables are never held at once.
    while (tables.calculatedSize + size > MAX_BYTES) tables.pop();
    tables.set(key, new CellTable(sources), { size });
  }
  return tables.get(key);
}

export const viewCells = (asking: Asking<CellQuery>) => tableFor(asking)?.window(asking.query);

export const viewTables = (asking: Asking<TablesQuery>) => tableFor(asking)?.tables(asking.query);
