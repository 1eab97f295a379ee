import { intervalOfRounded, tellsConfidence } from "../accounts/hidden-answers";
import { areLevel, type Estimate } from "../gold/estimate";
import type { Entry } from "../leaderboard/rankings/entries";
import type { Slice } from "../leaderboard/scores/catalog";
import { repeatsOf } from "../leaderboard/scores/mean";
import { resultsOf, type Run } from "../leaderboard/scores/runs";
import type { DocumentResult } from "../scoring";
import { average, documentWeights, sum } from "../stats/sample";
import type { Benchmark } from "../store/generated/client";
import { atAccuracy, withDoubt, type Estimated } from "./estimated";
import { isAnswered, omittedShareOf } from "./ladder";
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
}

/**
 * On a draft, the estimate is all that is known of a run's accuracy, and leaders that are level
 * share one, so that price decides between them. On ground truth that people wrote, its own counts
 * (`counted`) only move as its score does.
 */
function estimatedOf(run: Run, counted: number, setting: Setting): Estimated | undefined {
  const { benchmark, estimate, slice } = setting;
  const { id } = run.submission;
  if (!estimate?.scores.has(id)) return undefined;
  const weights = documentWeights(slice.strata);
  const meanOf = (valueOf: (result: DocumentResult) => number) =>
    average(
      repeatsOf(run).map((each) =>
        sum(resultsOf(each, slice.positions).map((result, at) => weights[at]! * valueOf(result))),
      ),
    );
  // A score counts an unanswered document as zero, but people check that one in full.
  const answered = meanOf((result) => Number(isAnswered(result))) || 1;
  const offset = benchmark.drafts ? 0 : counted - meanOf(({ valueF1 }) => valueF1) / answered;
  const accuracyAt = (score: number) => Math.max(0, Math.min(1, score / answered + offset));

  const alike = benchmark.drafts && areLevel(estimate).includes(id) ? estimate.leaders : [id];
  const score = average(alike.map((each) => estimate.scores.get(each)!));
  const [low, high] = estimate.ranges.get(id)!;
  return {
    accuracy: accuracyAt(score),
    range: [accuracyAt(Math.min(low, score)), accuracyAt(Math.max(high, score))],
  };
}

function byAccuracy(entry: Entry, { benchmark, slice, workload }: Setting): Pricer {
  const interval = benchmark.hidden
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
  const { benchmark, slice, workload } = setting;
  if (!run || !tellsConfidence(benchmark)) return byAccuracy(entry, setting);
  const counted = await ladderFor(run, slice.positions, workload.weights, setting.needs.review);
  const estimated = estimatedOf(run, wholeAccuracyOf(counted), setting);
  const ladder = estimated ? atAccuracy(counted, estimated) : counted;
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
    const plan = planFor({ ladder, price: priceOf(entry) }, aimOf(needs));
    const doubted = estimated ? withDoubt(plan, estimated, workload.valuesPerPage) : plan;
    return { ...optionOf(entry, doubted, "documents", needs, wholeAccuracyOf(ladder)), ...known };
  };
}
