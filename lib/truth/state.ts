// Where a benchmark's ground truth stands, and what its open questions could still change.
import { policyOf } from "../accounts/policy";
import { questionListsOf } from "../benchmarks/open-questions";
import { documentsOf, versionInReview } from "../benchmarks/versions";
import { verdictText } from "../gold/verdict-text";
import { getStandings } from "../leaderboard/rankings/standings";
import { sum } from "../stats/sample";
import type { Benchmark } from "../store/generated/client";
import { activityOf } from "./flags";

/** The estimate with the systems' names, best first. Undefined unless open questions are scored. */
export async function outlookFor(benchmark: Benchmark) {
  const { estimate, current } = await getStandings(benchmark);
  if (!estimate) return undefined;
  const names = new Map(current.map(({ submission: { id, system } }) => [id, system]));
  const systems = [...estimate.scores].map(([id, score]) => ({
    system: names.get(id)!,
    score,
    range: estimate.ranges.get(id)!,
    leads: estimate.leaders.includes(id),
  }));
  return { ...estimate, systems, text: verdictText(estimate, (id) => names.get(id)!) };
}

export type NamedOutlook = NonNullable<Awaited<ReturnType<typeof outlookFor>>>;

export async function truthStateOf(benchmark: Benchmark) {
  const version = await versionInReview(benchmark);
  const { scoresDrafts } = policyOf(benchmark);
  const [documents, lists, activity] = await Promise.all([
    documentsOf(version),
    questionListsOf(benchmark),
    activityOf(benchmark.id),
  ]);
  const standings = scoresDrafts ? await getStandings(benchmark) : undefined;
  return {
    benchmark,
    version,
    documents,
    lists,
    activity,
    withoutTruth: documents.filter(({ hasGold }) => !hasGold).map(({ name }) => name),
    /** How many systems have outputs, where open questions are scored. */
    systems: standings ? standings.current.length + standings.unscored.length : 0,
    outlook: scoresDrafts ? await outlookFor(benchmark) : undefined,
    /** Decisions that are in no version yet. */
    unapplied: sum([...activity.values()].map(({ decided }) => decided)),
  };
}

export type TruthState = Awaited<ReturnType<typeof truthStateOf>>;
