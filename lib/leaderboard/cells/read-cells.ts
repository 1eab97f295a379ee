import { LRUCache } from "lru-cache";
import { findBenchmark, findSubmission, notFound } from "../../accounts/access";
import { limitRate } from "../../accounts/rate-limits";
import type { Viewer } from "../../accounts/viewer";
import {
  findDocument,
  requireVersion,
  scoredDocumentsOf,
  type DocumentInfo,
} from "../../benchmarks/versions";
import { CELL_COLUMNS } from "../../evaluate/cell-rows";
import { toCsv } from "../../formats/exports/tables";
import { singleton } from "../../runtime/singleton";
import { decompress } from "../../store/packing";
import type { Lane } from "../../workers/pool";
import { findRuns } from "../rankings/find-runs";
import type { CellQuery, TablesQuery, Wanted } from "./query";
import { runTask } from "./run-task";
import { laneFor, readSources } from "./read-sources";
import type { Asking } from "./tasks";

// Where each table was laid out, and so where it may still be.
const lanes = singleton("lanes of cell tables", () => new LRUCache<string, Lane>({ max: 5000 }));

type Ask<View> = (held: Omit<Asking<unknown>, "query">, lane: Lane) => Promise<View | undefined>;

/** Asks for a view of one document's cells where they are laid out, or has them laid out. */
async function viewOf<View>(viewer: Viewer, slug: string, wanted: Wanted, ask: Ask<View>) {
  const { document: name, ids, version: number } = wanted;
  const benchmark = await findBenchmark(viewer, slug, ids.length ? "seeDetail" : "seeGold");
  const found = ids.length ? await findRuns(viewer, ids, number, "seeDetail") : undefined;
  if (found && found.benchmark.id !== benchmark.id) throw notFound("submission");
  const version = found?.standings.version ?? (await requireVersion(benchmark, number));
  await limitRate("costly requests", viewer);
  const document = await findDocument(version, name);
  const runs = found?.runs ?? [];

  const key = [version.id, ...runs.map(({ scoringId }) => scoringId), name].join(" ");
  const known = lanes.get(key);
  const ready = known && (await ask({ key }, known));
  if (ready) return ready;
  const sources = (await readSources(version, [document], runs))[0]!;
  const lane = laneFor(sources);
  lanes.set(key, lane);
  return (await ask({ key, sources }, lane))!;
}

/** A window of one document's cells: the gold alone, or beside some submissions. */
export function readCells(viewer: Viewer, slug: string, query: Wanted & CellQuery) {
  return viewOf(viewer, slug, query, (held, lane) =>
    runTask("viewCells", { ...held, query }, { lane }),
  );
}

/** The same cells as a form and tables. */
export function readTables(viewer: Viewer, slug: string, query: Wanted & TablesQuery) {
  return viewOf(viewer, slug, query, (held, lane) =>
    runTask("viewTables", { ...held, query }, { lane }),
  );
}

const ROWS_A_BATCH = 5000;
const ROWS_A_DOCUMENT = 50;

/** Many short documents go to the task process together, and a long one goes nearly alone. */
function* batchesOf(documents: DocumentInfo[]): Iterable<DocumentInfo[]> {
  let batch: DocumentInfo[] = [];
  let rows = 0;
  for (const document of documents) {
    batch.push(document);
    rows += ROWS_A_DOCUMENT + document.longestList;
    if (rows < ROWS_A_BATCH) continue;
    yield batch;
    batch = [];
    rows = 0;
  }
  if (batch.length) yield batch;
}

/** Every cell of a submission, as CSV. */
export async function cellsCsv(
  viewer: Viewer,
  id: string,
  number?: number,
): Promise<AsyncIterable<Uint8Array>> {
  await findSubmission(viewer, id, "seeDetail");
  const { standings, runs } = await findRuns(viewer, [id], number);
  const version = standings.version!;
  await limitRate("downloads", viewer);
  return (async function* () {
    yield Buffer.from(toCsv([CELL_COLUMNS]));
    const documents = (await scoredDocumentsOf(version)).filter(({ erased }) => !erased);
    for (const batch of batchesOf(documents)) {
      const sources = await readSources(version, batch, runs);
      const pieces = await runTask("cellsAsCsv", sources, { lane: "large" });
      for (const piece of pieces) yield decompress(piece);
    }
  })();
}
