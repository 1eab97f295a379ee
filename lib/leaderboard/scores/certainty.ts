import { policyOf } from "../../accounts/policy";
import type { RankBy } from "../../scoring";
import { effectOfTotals, runEffect, type RunEffect } from "../../stats/repeats";
import { documentWeights } from "../../stats/sample";
import type { Benchmark } from "../../store/generated/client";
import type { Slice } from "./catalog";
import { scoresOf, summaryOf, type Scores } from "./runs";

/**
 * What run-wide luck adds to a mean's uncertainty. A single run tells nothing of it. With hidden
 * answers it follows from the runs' rounded scores alone.
 */
export function effectsOf(
  benchmark: Benchmark,
  { repeats }: Scores,
  slice: Slice,
  figure: RankBy = "valueF1",
): RunEffect[] {
  if (!repeats || !slice.positions.length) return [];
  if (policyOf(benchmark).roundsFigures)
    return [effectOfTotals(repeats.map((run) => summaryOf(benchmark, run, slice).valueF1!))];
  const scores = repeats.map((run) => scoresOf(run, slice, figure));
  return [runEffect(scores, documentWeights(slice.strata))];
}
