import { cacheOf } from "../../runtime/cache";
import { costDoubt, pricePerPage, type Entry } from "../../leaderboard/rankings/entries";
import { documentWeights, sum } from "../../stats/sample";
import { withSampleDoubt, withSharedErrors } from "../agreed";
import { rungOf, type Ladder } from "../ladder";
import { aimOf, type Needs } from "../needs";
import { optionOf, priceOf, type Option } from "../options";
import { chooseSurest, costOf, heldOutPlan, wholeAccuracyOf, type Plan } from "../plan";
import type { Setting } from "../pricer";
import { nameOf } from "./make";
import { pairsAndTriples } from "./shortlist";
import type { Trial } from "./trial";
import { thresholdsFor } from "./tried";

type Done = Extract<Trial, { state: "tried" }>;

const shareLadders = cacheOf<Ladder[]>("ladders of combinations", 50);

function laddersOf({ id, runs, documents }: Done, { slice, workload, needs }: Setting) {
  const { positions } = slice;
  return shareLadders([id, positions, workload.weights, needs.review], async () =>
    pairsAndTriples(runs.length).map((members, at) =>
      thresholdsFor(members.length).map((threshold, rung) => {
        const outcomes = positions.map((each) => documents[each]![at]![needs.review][rung]!);
        return rungOf(threshold, outcomes, workload.weights);
      }),
    ),
  );
}

/** It stands in the advice like a row of the board, though no run has been made of it. */
function entryOf(members: Entry[], valueF1: number): Entry {
  const price = members.some(costDoubt) ? null : sum(members.map(pricePerPage));
  return {
    ...members[0]!,
    id: members.map(({ id }) => id).join(","),
    submissionId: null,
    system: nameOf(members),
    valueF1,
    perfectRate: null,
    costPerPage: price,
    billPerPage: price,
    costCoverage: null,
    costReported: false,
    reported: null,
    estimatedShare: Math.max(...members.map(({ estimatedShare }) => estimatedShare ?? 0)),
  };
}

/**
 * The folds may have chosen other combinations. How often this one's systems differ is known
 * without ground truth, so that is its own, and only its accuracy is theirs, if theirs is lower.
 */
function fairPlanOf({ plan, flattered }: { plan: Plan; flattered: Plan }, setting: Setting): Plan {
  const { accuracy, interval, faultlessShare } = plan;
  const theirs = accuracy! < flattered.accuracy! && { accuracy, interval, faultlessShare };
  return withSampleDoubt(
    { ...flattered, ...theirs },
    setting.agreed,
    setting.workload.valuesPerPage,
  );
}

/** The combinations of a trial whose systems are all among `entries`, and the way to their best. */
export async function combinationsOf(trial: Done, entries: Entry[], setting: Setting) {
  const { slice } = setting;
  const ladders = await laddersOf(trial, setting);
  const weights = documentWeights(slice.strata);
  const inView = trial.runs.map(({ submission }) => entries.find(({ id }) => id === submission.id));
  const all = pairsAndTriples(trial.runs.length).flatMap((places, at) => {
    const members = places.flatMap((place) => inView[place] ?? []);
    if (members.length < places.length) return [];
    const scores = slice.positions.map((position) => trial.documents[position]![at]!.valueF1);
    const entry = entryOf(members, sum(scores.map((score, place) => score * weights[place]!)));
    const ladder = withSharedErrors(ladders[at]!, setting.agreed);
    return { members, entry, ladder, price: priceOf(entry) };
  });
  // An unknown price must not pass for none.
  const priced = all.filter(({ entry }) => !costDoubt(entry));
  const candidates = priced.length ? priced : all;

  /** `allows` narrows them by their systems. */
  function bestFor(needs: Needs, allows: (entry: Entry) => boolean): Option | undefined {
    const allowed = candidates.filter(({ members }) => members.every(allows));
    const aim = aimOf(needs);
    const found = heldOutPlan(allowed, aim);
    if (!found) return undefined;
    const { members, entry, ladder, price } = found.candidate;
    const plan = fairPlanOf(found, setting);
    const shortfall = found.price + costOf(found.plan, aim) - price - costOf(plan, aim);
    return {
      ...optionOf(entry, plan, "documents", needs, wholeAccuracyOf(ladder)),
      combines: members.map(({ id }) => id),
      isHeldOut: true,
      // In the choice it never costs less than what the folds' own choices did.
      apart: Math.max(0, shortfall) * needs.volume,
    };
  }
  const surest = heldOutPlan(candidates, { ...aimOf(setting.needs), target: null }, chooseSurest);
  return {
    tried: candidates.length,
    /** The one whose systems are most often right where they all agree, whatever it costs. */
    surest: surest && { system: surest.candidate.entry.system, plan: fairPlanOf(surest, setting) },
    bestFor,
  };
}
