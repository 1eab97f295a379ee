import pMap from "p-map";
import { findBenchmark } from "../accounts/access";
import { tellsConfidence } from "../accounts/hidden-answers";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { boundedDifference } from "../stats/bounded";
import { approximatePairedTest } from "../stats/paired-test";
import { SIGNIFICANCE } from "../stats/ranks";
import { pOverRuns } from "../stats/repeats";
import { average, documentWeights } from "../stats/sample";
import { isPartial, type Entry } from "../leaderboard/rankings/entries";
import type { ChoiceQuery } from "./query";
import { effectsOf } from "../leaderboard/scores/certainty";
import { repeatsOf } from "../leaderboard/scores/mean";
import { resultsOf, scoresOf } from "../leaderboard/scores/runs";
import { getStandings } from "../leaderboard/rankings/standings";
import { omittedShareOf } from "./ladder";
import { areTied, optionOf, planFromAccuracy, type Option } from "./options";
import { bestAccuracyOf, planFor } from "./plan";
import { ladderFor } from "./read-ladder";
import { byCost, recommend } from "./recommend";
import { workloadOf } from "./workload";

/** "Which system, for my documents, at my accuracy, and what will it cost?" */
export async function readChoice(viewer: Viewer, slug: string, query: ChoiceQuery) {
  const benchmark = await findBenchmark(viewer, slug);
  await limitRate("costly requests", viewer);
  const standings = await getStandings(benchmark, query);
  const slice = standings.catalog.slice(query.tag, query.mix);
  const ranking = standings.ranking(slice);
  const workload = workloadOf(standings, slice, query);

  async function price(entry: Entry): Promise<Option> {
    const run = ranking.runOf(entry);
    if (!run || !tellsConfidence(benchmark))
      return optionOf(entry, planFromAccuracy(entry, workload, query), "overall accuracy", query);
    const ladder = await ladderFor(run, slice.positions, workload.weights, query.review);
    return {
      ...optionOf(entry, planFor(ladder, query.target, query.review), "documents", query),
      bestAccuracy: bestAccuracyOf(ladder),
      omittedShare: average(
        repeatsOf(run).map((each) =>
          omittedShareOf(resultsOf(each, slice.positions), workload.weights),
        ),
      ),
    };
  }

  /** Reported figures cannot be tested, so only a tie makes them alike. */
  function canBeTold(a: Entry, b: Entry): boolean {
    const first = ranking.runOf(a);
    const second = ranking.runOf(b);
    if (areTied(a, b)) return false;
    if (!first || !second) return true;
    const p = benchmark.hidden
      ? boundedDifference(a.valueF1!, b.valueF1!, slice.positions.length).p
      : approximatePairedTest(
          scoresOf(first, slice),
          scoresOf(second, slice),
          documentWeights(slice.strata),
        );
    const effects = [first, second].flatMap((run) => effectsOf(benchmark, run, slice));
    return pOverRuns(p, a.valueF1! - b.valueF1!, effects) <= SIGNIFICANCE;
  }

  const complete = ranking.entries.filter((entry) => !isPartial(entry));
  const options = (await pMap(complete, price, { concurrency: 2 })).sort(byCost);
  const listed = new Set(ranking.entries.map(({ systemSlug }) => systemSlug));
  const isNarrowed =
    slice.tags.length > 0 || slice.mix.length > 0 || standings.timeLimit === "lifted";
  return {
    benchmark,
    standings,
    ranking,
    slice,
    query,
    workload,
    options,
    // Advice for a part of the mix would pass for advice on all of it.
    ...recommend(slice.unmet.length ? [] : options, query.budget, canBeTold),
    /** Runs that skipped some of these documents. */
    skipped: ranking.entries.filter(isPartial),
    /** How many reported systems have no figures for this view. */
    unreported: isNarrowed
      ? standings.reported.filter(({ ranked, profile }) => ranked && !listed.has(profile.slug))
          .length
      : 0,
  };
}

export type Choice = Awaited<ReturnType<typeof readChoice>>;
