import pMap from "p-map";
import { z } from "zod";
import { findBenchmark, findSubmission, notFound } from "../../accounts/access";
import { limitRate } from "../../accounts/rate-limits";
import type { Viewer } from "../../accounts/viewer";
import {
  findDocument,
  requireVersion,
  scoredDocumentsOf,
  type DocumentInfo,
  type VersionInfo,
} from "../../benchmarks/versions";
import { csvLines } from "../../formats/exports/tables";
import { flag, listOf } from "../../input";
import { VERDICTS } from "../../scoring";
import { readChunks } from "../../store/chunks";
import { cellKeysOf } from "../../store/results";
import { findRuns } from "../compare";
import { MAX_COMPARED } from "../metrics";
import { pagingSchema, versionParam } from "../query";
import { runTask } from "../run-task";
import type { Run } from "../runs";
import type { CellQuery, CellWindow } from "./types";

const index = z.coerce.number().int().min(0).optional();

export const cellsQuerySchema = pagingSchema(100).extend({
  document: z.string(),
  ids: listOf(",")
    .refine((ids) => ids.length <= MAX_COMPARED, `at most ${MAX_COMPARED} submissions`)
    .describe("Submissions to set beside the gold."),
  version: versionParam,
  verdict: z.enum([...VERDICTS, "faulty", "disagreement"]).optional(),
  search: z.string().max(1000).optional().describe("Part of a path."),
  expand: flag.optional().describe("Lists missing and invented records cell by cell."),
  page: index.describe("Only cells with evidence or a citation on this page."),
  around: index.describe("The window that holds the cell with this index."),
});

async function windowOf(
  version: VersionInfo,
  document: DocumentInfo,
  runs: Run[],
  query: CellQuery,
): Promise<CellWindow> {
  const key = [version.id, ...runs.map(({ scoringId }) => scoringId), document.name].join(" ");
  const ready = await runTask("viewCells", { key, query }, { lane: "pages" });
  if (ready) return ready;
  const keys = await pMap(runs, async ({ scoringId }) => (await cellKeysOf(scoringId))(document));
  const stored = await readChunks([
    document.contentKey,
    ...keys.flatMap(({ prediction = "", trace }) => [prediction, trace]),
  ]);
  if (keys.some(({ trace }) => !stored.has(trace))) throw notFound("result");
  const sources = {
    rulebook: version.rulebook,
    content: stored.get(document.contentKey)!,
    runs: keys.map(({ prediction = "", trace }) => ({
      prediction: stored.get(prediction),
      trace: stored.get(trace)!,
    })),
  };
  return (await runTask("viewCells", { key, query, sources }, { lane: "pages" }))!;
}

/** A window of one document's cells: the gold alone, or beside some submissions. */
export async function readCells(
  viewer: Viewer,
  slug: string,
  input: CellQuery & { document: string; ids: string[]; version?: number },
): Promise<CellWindow> {
  const { document: name, ids, version: number, ...query } = input;
  const benchmark = await findBenchmark(viewer, slug, ids.length ? "seeDetail" : "seeGold");
  const found = ids.length ? await findRuns(viewer, ids, number, "seeDetail") : undefined;
  if (found && found.benchmark.id !== benchmark.id) throw notFound("submission");
  const version = found?.standings.version ?? (await requireVersion(benchmark, number));
  await limitRate("costly requests", viewer);
  return windowOf(version, await findDocument(version, name), found?.runs ?? [], query);
}

const CSV_WINDOW = 5000;

/** Every cell of a submission, as CSV. */
export async function cellsCsv(
  viewer: Viewer,
  id: string,
  number?: number,
): Promise<AsyncIterable<string>> {
  await findSubmission(viewer, id, "seeDetail");
  const { standings, runs } = await findRuns(viewer, [id], number);
  await limitRate("downloads", viewer);
  return (async function* () {
    yield `\uFEFF${csvLines([["document", "verdict", "gold_path", "gold", "predicted_path", "predicted", "page_hit", "word_hit"]])}`;
    for (const document of await scoredDocumentsOf(standings.version!)) {
      for (let offset = 0, total = 1; offset < total; offset += CSV_WINDOW) {
        const window = await windowOf(standings.version!, document, runs, {
          offset,
          limit: CSV_WINDOW,
          expand: true,
          whole: true,
        });
        total = window.total;
        yield csvLines(
          window.rows.map(({ gold, answers: [answer] }) => {
            const { verdict, predicted, grounding } = answer!;
            return [
              document.name,
              verdict,
              gold?.path,
              gold?.text,
              predicted?.path,
              predicted?.text,
              grounding?.page,
              grounding?.word,
            ];
          }),
        );
      }
    }
  })();
}
