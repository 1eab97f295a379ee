import { LRUCache } from "lru-cache";
import { sizeOf, type CellSources } from "./sources";
import { CellTable } from "./table";
import type { CellQuery, CellWindow } from "./types";

export { cellsAsCsv } from "./csv";
export { findInvented } from "./invented";

// Many short documents, or one enormous one, stay ready for paging.
const MAX_BYTES = 40 << 20;
const MIN_BYTES = 1 << 18;
const tables = new LRUCache<string, CellTable>({
  maxSize: MAX_BYTES,
  ttl: 10 * 60_000,
  ttlAutopurge: true,
});

/**
 * A window of a document's cells. Without `sources` it answers only if it still has the table for
 * `key`.
 */
export function viewCells({
  key,
  query,
  sources,
}: {
  key: string;
  query: CellQuery;
  sources?: CellSources;
}): CellWindow | undefined {
  if (sources && !tables.has(key)) {
    const size = Math.min(Math.max(sizeOf(sources), MIN_BYTES), MAX_BYTES);
    // Room is made first, so that two large tables are never held at once.
    while (tables.calculatedSize + size > MAX_BYTES) tables.pop();
    tables.set(key, new CellTable(sources), { size });
  }
  return tables.get(key)?.window(query);
}
