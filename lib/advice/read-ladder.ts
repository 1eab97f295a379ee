import { poolKeyOf, statesConfidence, withPackedScores } from "../leaderboard/confidence/pooled";
import { repeatsOf, scoringsOf } from "../leaderboard/scores/mean";
import { resultsOf, type Run } from "../leaderboard/scores/runs";
import { cacheOf } from "../runtime/cache";
import { ladderOf, type Ladder, type ReviewUnit } from "./ladder";
import { runTask } from "./run-task";

const shareLadder = cacheOf<Ladder>("threshold ladders", 200);

/** `weights` has one for each position. */
export async function ladderFor(
  run: Run,
  positions: number[],
  weights: number[],
  unit: ReviewUnit,
) {
  const weigh = <T>(documents: T[]) =>
    documents.map((each, at) => ({ ...each, weight: weights[at]! }));
  const repeats = repeatsOf(run);
  const runs = repeats.length;
  if (!repeats.some(statesConfidence))
    return ladderOf(
      repeats.flatMap((each) => weigh(resultsOf(each, positions))),
      unit,
      runs,
    );
  return shareLadder([scoringsOf(run), poolKeyOf(run, positions), weights, unit], async () => {
    const scored = await Promise.all(repeats.map((each) => withPackedScores(each, positions)));
    return runTask(
      "tryThresholds",
      { documents: scored.flatMap(weigh), unit, runs },
      { lane: "pages" },
    );
  });
}
