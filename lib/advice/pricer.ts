import { intervalOfRounded } from "../accounts/hidden-answers";
import { policyOf } from "../accounts/policy";
import type { Estimate } from "../gold/estimate";
import type { Entry } from "../leaderboard/rankings/entries";
import type { Slice } from "../leaderboard/scores/catalog";
import { repeatsOf } from "../leaderboard/scores/mean";
import { resultsOf, type Run } from "../leaderboard/scores/runs";
import { average } from "../stats/sample";
import type { Benchmark } from "../store/generated/client";
import { withSampleDoubt, withSharedErrors, type Agreed } from "./agreed";
import { atAccuracy, shiftedAccuracyOf, withDoubt, type Estimated } from "./estimated";
import { omittedShareOf } from "./ladder";
import { aimOf, type Needs } from "./needs";
import { optionOf, planFromAccuracy, priceOf, type Option } from "./options";
import { bestAccuracyOf, passes, planFor, wholeAccuracyOf } from "./plan";
import { ladderFor } from "./read-ladder";
import type { Workload } from "./workload";

export type Pricer = (needs: Needs) => Option;

/** All that pricing needs to know of the view. */
export interface Setting {
  benchmark: Benchmark;
  slice: Slice;
  workload: Workload;
  needs: Needs;
  /** Set while the ground truth has questions that no version has settled. */
  estimate: Estimate | undefined;
  agreed: Agreed | undefined;
}

function estimatedOf(run: Run, { estimate, slice, workload }: Setting): Estimated | undefined {
  const { id } = run.submission;
  if (!run.estimate || !estimate?.scores.has(id)) return undefined;
  const documents = repeatsOf(run).flatMap((each) =>
    resultsOf(each, slice.positions).map((result, at) => ({
      result,
      shift: run.estimate!.shifts[slice.positions[at]!]!,
      weight: workload.weights[at]!,
    })),
  );
  const accuracy = shiftedAccuracyOf(documents);
  const score = estimate.scores.get(id)!;
  const [low, high] = estimate.ranges.get(id)!;
  return {
    accuracy,
    range: [accuracy - Math.max(0, score - low), accuracy + Math.max(0, high - score)],
  };
}

function byAccuracy(entry: Entry, { benchmark, slice, workload }: Setting): Pricer {
  const interval = policyOf(benchmark).roundsFigures
    ? intervalOfRounded(entry.valueF1, slice.positions.length)
    : null;
  return (needs) => {
    const plan = planFromAccuracy(entry, workload, needs);
    const isUncertain = needs.errorCost !== null && passes(plan);
    return optionOf(entry, isUncertain ? { ...plan, interval } : plan, "overall accuracy", needs);
  };
}

/** A system's scores are read once, and then priced for any needs. */
export async function pricerOf(
  entry: Entry,
  run: Run | undefined,
  setting: Setting,
): Promise<Pricer> {
  const { benchmark, slice, workload, agreed } = setting;
  if (!run || !policyOf(benchmark).showsDetail) return byAccuracy(entry, setting);
  const counted = await ladderFor(run, slice.positions, workload.weights, setting.needs.review);
  const estimated = estimatedOf(run, setting);
  const answered = estimated ? atAccuracy(counted, estimated.accuracy) : counted;
  const ladder = withSharedErrors(answered, agreed);
  const omitted = repeatsOf(run).map((each) =>
    omittedShareOf(resultsOf(each, slice.positions), workload.weights),
  );
  const { combines } = run.submission;
  const known = {
    combines: combines.length ? combines : undefined,
    bestAccuracy: bestAccuracyOf(ladder),
    omittedShare: estimated ? undefined : average(omitted),
  };
  return (needs) => {
    const aim = { ...aimOf(needs), isSampleUnchecked: !!agreed?.left };
    const plan = planFor({ ladder, price: priceOf(entry) }, aim);
    const sampled = withSampleDoubt(plan, agreed, workload.valuesPerPage);
    const doubted = estimated ? withDoubt(sampled, estimated, workload.valuesPerPage) : sampled;
    return { ...optionOf(entry, doubted, "documents", needs, wholeAccuracyOf(ladder)), ...known };
  };
}
