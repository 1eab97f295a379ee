// Where a benchmark's ground truth stands, and what its open questions could still change.
import { setTimeout as sleep } from "node:timers/promises";
import pMap from "p-map";
import { policyOf } from "../accounts/policy";
import { questionListsOf, type ListInfo } from "../benchmarks/open-questions";
import { documentsOf, versionInReview, type DocumentInfo } from "../benchmarks/versions";
import { outlookOf, type Outlook } from "../gold/outlook";
import type { QuestionSummary } from "../gold/question";
import { getStandings } from "../leaderboard/rankings/standings";
import { scoresOf } from "../leaderboard/scores/runs";
import { cacheOf } from "../cache";
import { readValue } from "../store/chunks";
import type { Benchmark } from "../store/generated/client";
import { prepareComparing } from "./comparing";
import { activityOf, readQuestions } from "./flags";
import { runTask } from "./run-task";
import { voicesOf } from "./voices";

/** The next question does not wait longer than this for the last decision to be weighed. */
const PATIENCE_MS = 600;

/** `decided` holds the documents as decisions that are in no version yet would leave them. */
export async function outlookFor(
  benchmark: Benchmark,
  decided = new Map<string, QuestionSummary>(),
) {
  const [lists, standings] = await Promise.all([
    questionListsOf(benchmark),
    getStandings(benchmark),
  ]);
  const { documents } = standings.catalog;
  const positions = documents.map((_, at) => at);
  const contestants = standings.current.map((run) => {
    const { id } = run.submission;
    const scores = scoresOf(run, { positions }).map((score, at) => {
      const { name } = documents[at]!;
      const before = lists.get(name)?.summary;
      const after = decided.get(name);
      const now = after?.scores[after.runs.indexOf(id)];
      // An answer that came too late scores zero, whatever is decided.
      const isLate = !score && !!before?.scores[before.runs.indexOf(id)];
      return now === undefined || isLate ? score : now;
    });
    return { id, scores };
  });
  const weighed = documents.map(({ name }) => ({
    weight: 1,
    summary: decided.get(name) ?? lists.get(name)?.summary,
  }));
  const outlook = outlookOf(weighed, contestants);
  const systems = standings.current
    .map(({ submission: { id, system } }) => ({
      system,
      score: outlook.scores.get(id)!,
      range: outlook.ranges.get(id)!,
      contends: outlook.contenders.has(id),
    }))
    .sort((a, b) => b.score - a.score);
  return { ...outlook, systems };
}

export type NamedOutlook = Outlook & Pick<Awaited<ReturnType<typeof outlookFor>>, "systems">;

/** The outlook is that of the scores as they are, and only where open questions are scored. */
export async function truthStateOf(benchmark: Benchmark) {
  const version = await versionInReview(benchmark);
  const [documents, lists, activity] = await Promise.all([
    documentsOf(version),
    questionListsOf(benchmark),
    activityOf(benchmark.id),
  ]);
  return {
    benchmark,
    version,
    documents,
    lists,
    activity,
    withoutTruth: documents.filter(({ hasGold }) => !hasGold).map(({ name }) => name),
    outlook: policyOf(benchmark).scoresDrafts ? await outlookFor(benchmark) : undefined,
    /** Decisions that the scores do not show yet. */
    unapplied: [...activity.values()].reduce((sum, { decided }) => sum + decided, 0),
  };
}

export type TruthState = Awaited<ReturnType<typeof truthStateOf>>;

const cachedWeighing = cacheOf<QuestionSummary>("weighed decisions", 4000);

/**
 * Each document with decisions is put through the very steps that would take them into a version,
 * so these are the scores that it would have.
 */
async function weighAll(state: TruthState, account: string) {
  const { benchmark, version, documents, lists, activity } = state;
  const voices = await voicesOf(benchmark);
  let prepared: ReturnType<typeof prepareComparing> | undefined;

  async function weigh(document: DocumentInfo, list: ListInfo | undefined) {
    prepared ??= prepareComparing(benchmark, voices, { rulebook: version.rulebook, documents });
    const comparing = await (await prepared)(document);
    const input = {
      ...(await readQuestions(benchmark.id, document.name, list, { withClosed: true })),
      content: await readValue(document.contentKey),
      comparing,
    };
    return runTask("weighDecisions", input, { account });
  }

  const speakers = voices.map(({ id, weight }) => [id, weight]);
  const decided = documents.filter(({ name }) => activity.get(name)?.decided);
  const weighCached = async (document: DocumentInfo) => {
    const { name, contentKey } = document;
    const list = lists.get(name);
    const dependsOn = [contentKey, list?.key, activity.get(name), speakers];
    return [name, await cachedWeighing(dependsOn, () => weigh(document, list))] as const;
  };
  return new Map(await pMap(decided, weighCached, { concurrency: 2 }));
}

/** The outlook with the decisions so far. Undefined while that is still being worked out. */
export async function outlookWithDecisions(
  state: TruthState,
  account: string,
  patience = PATIENCE_MS,
) {
  if (!state.outlook) return undefined;
  const weighing = weighAll(state, account);
  const decided = await Promise.race([weighing, sleep(patience, undefined, { ref: false })]);
  return decided && { summaries: decided, outlook: await outlookFor(state.benchmark, decided) };
}
