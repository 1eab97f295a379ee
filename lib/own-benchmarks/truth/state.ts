import { LRUCache } from "lru-cache";
import { truthJobsOf } from "../../benchmarks/queue-comparison";
import { documentsOf, versionInReview, type VersionInfo } from "../../benchmarks/versions";
import { resultsOf } from "../../leaderboard/scores/runs";
import { getStandings } from "../../leaderboard/rankings/standings";
import { singleton } from "../../singleton";
import { db } from "../../store/client";
import type { Benchmark } from "../../store/generated/client";
import { decisionsOn, outcomeOf } from "./decisions";
import { outlookOf, type Question } from "./outlook";
import type { Stake } from "./stake";

const cache = singleton("questions", () => new LRUCache<string, Question[]>({ max: 10 }));

/** Flags change only with the benchmark's revision. */
async function questionsOf({ revision }: Benchmark, { id: versionId }: VersionInfo) {
  const key = `${versionId} ${revision}`;
  const known = cache.get(key);
  if (known) return known;
  const flags = await db().flag.findMany({
    where: { versionId, source: "agreement" },
    select: { id: true, document: true, stake: true },
  });
  const questions = flags
    .flatMap((flag) => (flag.stake ? { ...flag, stake: flag.stake as Stake } : []))
    .sort((a, b) => a.stake.number - b.stake.number || a.document.localeCompare(b.document));
  cache.set(key, questions);
  return questions;
}

/** What is being done in the background, in words. The scores do not yet show it. */
async function workOn({ id: benchmarkId }: Benchmark, version: VersionInfo) {
  const [job] = await db().job.findMany({
    where: {
      ...truthJobsOf(benchmarkId),
      kind: { in: ["truth", "documents"] },
      status: { in: ["queued", "running"] },
    },
    orderBy: { status: "desc" },
  });
  if (job) return { step: job.step || "Waiting for its turn", done: job.done, total: job.total };
  const scorings = await db().scoring.groupBy({
    by: ["status"],
    where: { versionId: version.id, current: true },
    _count: true,
  });
  const countOf = (statuses: string[]) =>
    scorings.reduce((sum, { status, _count }) => sum + (statuses.includes(status) ? _count : 0), 0);
  const waiting = countOf(["queued", "scoring"]);
  const done = countOf(["scored", "failed"]);
  return waiting ? { step: "Scoring the systems", done, total: done + waiting } : undefined;
}

/** Where an own benchmark's ground truth stands, and what its open questions could still change. */
export async function truthStateOf(benchmark: Benchmark) {
  const version = await versionInReview(benchmark);
  const [work, documents, standings, questions, decisions, lastJob] = await Promise.all([
    workOn(benchmark, version),
    documentsOf(version),
    getStandings(benchmark),
    questionsOf(benchmark, version),
    decisionsOn({ versionId: version.id }),
    db().job.findFirst({ where: truthJobsOf(benchmark.id), orderBy: { createdAt: "desc" } }),
  ]);
  const scored = standings.catalog.documents;
  const positions = scored.map((_, at) => at);
  const contestants = standings.current.map((run) => ({
    id: run.submission.id,
    cells: new Map(
      resultsOf(run, positions).map(({ status, cells }, at) => [
        scored[at]!.name,
        status === "scored" ? cells : null,
      ]),
    ),
  }));
  const outcomes = new Map(
    decisions.map(({ flagId, dispute, edits }) => [flagId, outcomeOf(dispute, edits)]),
  );
  const { scores, ...outlook } = outlookOf(
    contestants,
    questions.map((question) => ({ ...question, outcome: outcomes.get(question.id) })),
  );
  const nameOf = (id: string) =>
    standings.current.find((run) => run.submission.id === id)!.submission.system;
  return {
    benchmark,
    version,
    work,
    failure: lastJob?.status === "failed" ? lastJob.error : null,
    documents: documents.length,
    withoutTruth: documents.filter(({ position }) => position === null).map(({ name }) => name),
    scores: scores.map((each) => ({ ...each, system: nameOf(each.id) })),
    ...outlook,
    /**
     * Decisions that the scores do not show yet. Ruling out a record that they lack changes none.
     */
    unapplied: decisions.filter(({ edits }) => edits[0].kind !== "dismiss").length,
  };
}

export type TruthState = Awaited<ReturnType<typeof truthStateOf>>;
