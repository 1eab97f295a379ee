// Fields that were added after the systems ran, and that none of them has a value for.
import pMap from "p-map";
import { documentsOf, type DocumentInfo } from "../benchmarks/versions";
import { cacheOf } from "../runtime/cache";
import { getStandings } from "../leaderboard/rankings/standings";
import { scoresByField } from "../leaderboard/runs/field-scores";
import { readValue } from "../store/chunks";
import { db } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { runTask } from "./run-task";

const cached = cacheOf<string[]>("unread fields", 200);

async function addedSince(benchmarkId: string, documents: DocumentInfo[]): Promise<string[]> {
  const oldest = await db().submission.findFirst({
    where: { benchmarkId, onBoard: true },
    orderBy: { createdAt: "asc" },
    select: { createdAt: true },
  });
  if (!oldest) return [];
  const version = await db().version.findFirst({
    where: { benchmarkId, createdAt: { lte: oldest.createdAt } },
    orderBy: { number: "desc" },
    select: { id: true },
  });
  const earlier = version ? await documentsOf(version) : [];
  const keysBefore = new Map(earlier.map(({ name, schemaKey }) => [name, schemaKey]));
  const pairs = new Map<string, [before: string, after: string]>();
  for (const { name, schemaKey: after } of documents) {
    const before = keysBefore.get(name) ?? after;
    if (before !== after) pairs.set(`${before} ${after}`, [before, after]);
  }
  async function added([before, after]: [string, string]) {
    const stored = { before: await readValue(before), after: await readValue(after) };
    return runTask("addedFields", stored, { lane: "pages" });
  }
  return [...new Set((await pMap(pairs.values(), added, { concurrency: 1 })).flat())];
}

async function findUnread(benchmark: Benchmark, documents: DocumentInfo[]): Promise<string[]> {
  const added = await addedSince(benchmark.id, documents);
  if (!added.length) return [];
  // Outputs that were brought may have had the field all along, which shows once they are scored.
  const { current, catalog } = await getStandings(benchmark);
  if (!catalog.documents.length) return [];
  const scored = new Set(
    (await scoresByField(current, catalog.slice([]))).map(({ field }) => field),
  );
  return added.filter((field) => !scored.has(field) && !scored.has(field.replace(/\[]$/, "")));
}

export const unreadFieldsOf = (benchmark: Benchmark, documents: DocumentInfo[]) =>
  cached([benchmark.id], () => findUnread(benchmark, documents), benchmark.revision);
