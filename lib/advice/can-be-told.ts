import { policyOf } from "../accounts/policy";
import { areLevel, type Estimate } from "../gold/estimate";
import type { Entry } from "../leaderboard/rankings/entries";
import type { Ranking } from "../leaderboard/rankings/ranking";
import { effectsOf } from "../leaderboard/scores/certainty";
import { scoresOf } from "../leaderboard/scores/runs";
import { boundedDifference } from "../stats/bounded";
import { approximatePairedTest } from "../stats/paired-test";
import { SIGNIFICANCE } from "../stats/ranks";
import { pOverRuns } from "../stats/repeats";
import { documentWeights, MIN_DOCUMENTS_TO_TELL } from "../stats/sample";
import type { Benchmark } from "../store/generated/client";
import { areTied } from "./options";

/** Whether two entries differ in accuracy. Without scores by document, only a tie is alike. */
export function tellerOf(benchmark: Benchmark, ranking: Ranking, estimate: Estimate | undefined) {
  const { slice } = ranking;
  const level = areLevel(estimate);
  const winner = estimate?.verdict === "clear" ? estimate.leaders[0] : undefined;
  return function canBeTold(a: Entry, b: Entry): boolean {
    if (areTied(a, b) || (level.includes(a.id) && level.includes(b.id))) return false;
    if (winner === a.id || winner === b.id) return true;
    const first = ranking.byDocument(a);
    const second = ranking.byDocument(b);
    if (!first || !second) return true;
    const p = policyOf(benchmark).roundsFigures
      ? boundedDifference(a.valueF1!, b.valueF1!, slice.positions.length).p
      : approximatePairedTest(
          scoresOf(first, slice),
          scoresOf(second, slice),
          documentWeights(slice.strata),
        );
    const effects = [first, second].flatMap((run) => effectsOf(benchmark, run, slice));
    return pOverRuns(p, a.valueF1! - b.valueF1!, effects) <= SIGNIFICANCE;
  };
}

/** The checking names a winner on these documents. These entries cannot be told from it on others. */
export function rivalsOfWinner(
  benchmark: Benchmark,
  ranking: Ranking,
  estimate: Estimate | undefined,
) {
  const winner = estimate?.verdict === "clear" && ranking.find(estimate.leaders[0]!);
  if (!winner) return [];
  const isTooFew = ranking.slice.positions.length < MIN_DOCUMENTS_TO_TELL;
  const canBeTold = tellerOf(benchmark, ranking, undefined);
  return ranking.entries.filter(
    (entry) => entry !== winner && (isTooFew || !canBeTold(winner, entry)),
  );
}
