import { findBenchmark, notFound } from "../../accounts/access";
import { policyOf } from "../../accounts/policy";
import { limitRate } from "../../accounts/rate-limits";
import type { Viewer } from "../../accounts/viewer";
import { exportEntries } from "../../benchmarks/downloads";
import { documentsOf, requireVersion } from "../../benchmarks/versions";
import { entryOf, zipOf, type ZipEntry } from "../../formats/exports/zip";
import { slugOf } from "../../formats/names/system-names";
import { readBoard } from "../rankings/board";
import { figuresCsv } from "./figures-csv";
import { boardQuerySchema } from "../rankings/query";
import { stringifyJson } from "../../json/value";
import { readReceipt } from "../../paid-runs/read";
import { db } from "../../store/client";
import { carriedBy } from "../../store/readings";
import { answerLines } from "../../submissions/answer-lines";
import { uploadEntries } from "../../submissions/own-files";

/**
 * All that a benchmark holds now, as a zip: `benchmark/` with the documents, ground truth and
 * rules, `outputs/` with each system's files as they were sent and any answers that those lack, the
 * `receipts/` of those that were run here, and the ranking.
 */
export async function exportEverything(viewer: Viewer, slug: string) {
  const benchmark = await findBenchmark(viewer, slug);
  // A stranger's files are their own.
  if (policyOf(benchmark).isContest) throw notFound("page");
  await limitRate("downloads", viewer);
  const board = await readBoard(viewer, slug, {
    ...boardQuerySchema.parse({}),
    offset: 0,
    limit: 1000,
  });
  const runs = await db().submission.findMany({
    where: { benchmarkId: benchmark.id, visibility: "public" },
    include: { upload: true },
    orderBy: [{ onBoard: "desc" }, { createdAt: "asc" }],
  });
  const version = await requireVersion(benchmark);
  const documents = await documentsOf(version);
  const within = (folder: string, entries: ZipEntry[]) =>
    entries.map(([name, read]): ZipEntry => [`${folder}/${name}`, read]);
  const folders = new Set<string>();
  const outputs = runs.flatMap(({ id, system, upload, isRunHere }) => {
    const plain = slugOf(system) || "system";
    const folder = folders.has(plain) ? `${plain}-${id.slice(0, 8)}` : plain;
    folders.add(folder);
    const receipt = async () => stringifyJson(await readReceipt(viewer, id));
    const receipts = isRunHere ? [entryOf(`receipts/${folder}.json`, receipt)] : [];
    const files = uploadEntries(upload);
    const carried = new Map(carriedBy(upload));
    if (carried.size) files.push(["kept-answers.jsonl", () => answerLines(carried, documents)]);
    return [...within(`outputs/${folder}`, files), ...receipts];
  });
  return zipOf([
    entryOf("ranking.csv", async () => figuresCsv(board)),
    ...within("benchmark", await exportEntries(benchmark, version)),
    ...outputs,
  ]);
}
