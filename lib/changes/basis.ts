// Stamps of what a plan is made from.
import { newestVersion } from "../benchmarks/versions";
import { SCORER_VERSION } from "../scoring";
import { stampOf } from "../stamp";
import { db, type Transaction } from "../store/client";

/** Raise it when a plan's shape changes, so that one which waits through an upgrade is made again. */
const PLAN_VERSION = 2;

export async function benchmarkStamp(slug: string, tx: Transaction = db()): Promise<string> {
  const benchmark = await tx.benchmark.findUnique({ where: { slug } });
  if (!benchmark) return stampOf([PLAN_VERSION, SCORER_VERSION]);
  const { id, name, edited, hidden, visibility, drafts, rankBy, waitingFields } = benchmark;
  const version = await newestVersion(id, tx);
  const digests = await tx.$queryRaw<unknown[]>`SELECT
    (SELECT md5(string_agg(key, '' ORDER BY document)) FROM "QuestionList" WHERE "benchmarkId" = ${id}) AS lists,
    (SELECT md5(string_agg(concat(system, source, slices), '' ORDER BY system)) FROM "ReportedResult" WHERE "benchmarkId" = ${id}) AS reported`;
  const terms = [id, name, edited, hidden, visibility, drafts, rankBy, waitingFields];
  return stampOf([PLAN_VERSION, SCORER_VERSION, terms, version?.id, digests]);
}

/** Those that are ranked, or have a say on the ground truth. */
export async function runsStamp(benchmarkId: string, tx: Transaction = db()): Promise<string> {
  const runs = await tx.submission.findMany({
    where: { benchmarkId, OR: [{ visibility: "public" }, { sharesAnswers: true }] },
    select: { id: true, system: true, organisation: true, onBoard: true, visibility: true },
    orderBy: { id: "asc" },
  });
  return stampOf(runs);
}
