// The scores of a board whose ground truth has open questions. Every page takes them from here, so
// that all agree with what the checking has shown.
import { policyOf } from "../../accounts/policy";
import {
  basisOf,
  questionListsOf,
  readCheck,
  type ListInfo,
} from "../../benchmarks/open-questions";
import { newestVersion } from "../../benchmarks/versions";
import { answersIn, drawsFor, type Check } from "../../gold/check";
import { trustIn } from "../../gold/draws";
import { estimateOf, spreadOver, type Estimate } from "../../gold/estimate";
import { outlookOf, type Outlook } from "../../gold/outlook";
import { documentWeights, sum } from "../../stats/sample";
import type { Catalog, Slice } from "../scores/catalog";
import { repeatsOf } from "../scores/mean";
import { scoresOf, type Run, type RunEstimate } from "../scores/runs";
import type { Standings } from "./standings";

export const isWhole = ({ documents }: Catalog, { positions, mix }: Slice) =>
  positions.length === documents.length && !mix.length;

const asDrafted = (run: Run): Run => ({
  ...run,
  estimate: undefined,
  repeats: run.repeats?.map(asDrafted),
});

export function outlookOn(
  { catalog, current }: Standings,
  lists: Map<string, ListInfo>,
  check: Check,
  slice = catalog.slice([], []),
  runs = current,
): Outlook {
  const weights = documentWeights(slice.strata);
  const answersTo = answersIn(check);
  const documents = slice.positions.map((position, at) => {
    const { name } = catalog.documents[position]!;
    const list = lists.get(name);
    return {
      name,
      weight: weights[at]!,
      summary: list?.summary,
      answers: answersTo(name, list?.key),
    };
  });
  const contestants = runs.map((run) => ({
    id: run.submission.id,
    scores: scoresOf(asDrafted(run), slice),
  }));
  return outlookOf(documents, contestants, trustIn(check.draws));
}

/** Whether the questions and the scores are of the same ground truth and the same runs. */
export async function isAtRest({ benchmark, version, current }: Standings): Promise<boolean> {
  const lists = [...(await questionListsOf(benchmark)).values()];
  const isCompared = ({ submission }: Run) =>
    lists.every(({ summary }) => summary.runs.includes(submission.id));
  const isNewest = (await newestVersion(benchmark.id))?.id === version?.id;
  return isNewest && !benchmark.needsComparing && current.some(isCompared);
}

async function checkOf({ benchmark, version, catalog }: Standings): Promise<Check> {
  const { check } = await readCheck(benchmark.id);
  return { ...check, draws: drawsFor(check, basisOf(version!, catalog.documents)) };
}

/** Gives the standings their estimate, and each run its estimated scores, if any question is listed. */
export async function withEstimate(standings: Standings): Promise<Standings> {
  const { benchmark, version, current } = standings;
  if (!policyOf(benchmark).scoresDrafts || version?.status !== "live" || !current.length)
    return standings;
  const lists = await questionListsOf(benchmark);
  if (![...lists.values()].some(({ summary }) => summary.stakes.length)) return standings;

  const check = await checkOf(standings);
  const outlook = outlookOn(standings, lists, check);
  const estimate = estimateOf(outlook, check.draws);
  // The questions are those of the next version, whose scores are not in yet.
  const isBehind = (await newestVersion(benchmark.id))?.id !== version.id;
  standings.estimate = isBehind ? { ...estimate, verdict: "open", leaders: outlook.ids } : estimate;
  const estimates = new Map<string, RunEstimate>();
  current.forEach((run, at) => {
    const { id } = run.submission;
    const drafted = scoresOf(run, standings.catalog.slice([], []));
    const scores = spreadOver(outlook, at, estimate.scores.get(id)!);
    const shifts = scores.map((score, position) => score - drafted[position]!);
    run.estimate = { shifts, range: estimate.ranges.get(id)!, revision: benchmark.revision };
    for (const repeat of repeatsOf(run)) {
      repeat.estimate = run.estimate;
      estimates.set(repeat.submission.id, run.estimate);
    }
  });
  standings.version = { ...version, estimates };
  return standings;
}

/**
 * What the runs would score on a slice were every question answered. Undefined if their scores are
 * that already. The draws speak only of all the documents, so a part of them has only what is certain.
 */
export async function estimateOn(
  standings: Standings,
  slice: Slice,
  runs: Run[] = standings.current,
): Promise<Estimate | undefined> {
  const { benchmark, catalog, current, estimate } = standings;
  if (!estimate) return undefined;
  const everyone = current.map(({ submission }) => submission.id);
  const isEveryone =
    runs.length === everyone.length &&
    runs.every(({ submission }) => everyone.includes(submission.id));
  if (isWhole(catalog, slice) && isEveryone) return estimate;

  const check = await checkOf(standings);
  const outlook = outlookOn(standings, await questionListsOf(benchmark), check, slice, runs);
  const weights = documentWeights(slice.strata);
  const scores = runs.map((run) =>
    sum(scoresOf(run, slice).map((score, at) => score * weights[at]!)),
  );
  return estimateOf(outlook, isWhole(catalog, slice) ? check.draws : [], { everyone, scores });
}

export type Unsettled = Pick<Estimate, "open" | "ranges">;

/** Set while open questions can change which of the runs is best on a slice. None may then be called so. */
export async function unsettledOn(standings: Standings, slice: Slice, runs?: Run[]) {
  const estimate = await estimateOn(standings, slice, runs);
  return estimate?.verdict === "open" ? (estimate as Unsettled) : undefined;
}
