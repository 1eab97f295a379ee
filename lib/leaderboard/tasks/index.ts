import { LRUCache } from "lru-cache";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import type { RulebookName } from "../../scoring";
import { predictionFormat, traceFormat } from "../../store/formats";
import { unpackJson } from "../../store/packing";
import { CellTable } from "../cells/table";
import type { CellQuery, CellWindow } from "../cells/types";

export interface CellSources {
  rulebook: RulebookName;
  content: Uint8Array[];
  runs: { prediction: Uint8Array[] | undefined; trace: Uint8Array[] }[];
}

// Sized in chunks of a megabyte, so that many short documents or one enormous one stay ready for
// paging.
const MAX_CHUNKS = 40;
const tables = new LRUCache<string, CellTable>({
  maxSize: MAX_CHUNKS,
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
    const runs = sources.runs.map(({ prediction, trace }) => ({
      answer: prediction && predictionFormat.unpack(prediction).answer,
      trace: traceFormat.unpack(trace),
    }));
    const chunks = sources.runs.reduce(
      (total, { prediction }) => total + (prediction?.length ?? 0),
      sources.content.length,
    );
    tables.set(
      key,
      new CellTable(unpackJson<BenchmarkDocument>(sources.content), sources.rulebook, runs),
      {
        size: Math.min(chunks, MAX_CHUNKS),
      },
    );
  }
  return tables.get(key)?.window(query);
}
