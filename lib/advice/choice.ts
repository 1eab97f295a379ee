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
import { isOfKind, isPartial, isPublishers, type Entry } from "../leaderboard/rankings/entries";
import type { BoardQuery } from "../leaderboard/rankings/query";
import { choiceQuerySchema, type ChoiceQuery } from "./query";
import { effectsOf } from "../leaderboard/scores/certainty";
import { repeatsOf } from "../leaderboard/scores/mean";
import { resultsOf, scoresOf } from "../leaderboard/scores/runs";
import { getStandings } from "../leaderboard/rankings/standings";
import { unsettledOn } from "../leaderboard/rankings/unsettled";
import { omittedShareOf } from "./ladder";
import { lowerTargetOf, nearMissesOf, type Reprice } from "./near-misses";
import { areTied, optionOf, planFromAccuracy, type Option } from "./options";
import { bestAccuracyOf, planFor, wholeAccuracyOf } from "./plan";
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
  const unsettled = await unsettledOn(standings, slice);
  const workload = workloadOf(standings, slice, query);

  /** A system's scores are read once, and then priced at any target. */
  async function pricerOf(entry: Entry): Promise<(target: number) => Option> {
    const run = ranking.runOf(entry);
    if (!run || !tellsConfidence(benchmark))
      return (target) =>
        optionOf(
          entry,
          planFromAccuracy(entry, workload, { ...query, target }),
          "overall accuracy",
          query,
        );
    const ladder = await ladderFor(run, slice.positions, workload.weights, query.review);
    const omitted = repeatsOf(run).map((each) =>
      omittedShareOf(resultsOf(each, slice.positions), workload.weights),
    );
    const bestAccuracy = bestAccuracyOf(ladder);
    return (target) => ({
      ...optionOf(
        entry,
        planFor(ladder, target, query.review),
        "documents",
        query,
        wholeAccuracyOf(ladder),
      ),
      bestAccuracy,
      omittedShare: average(omitted),
    });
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

  const entries = ranking.entries.filter(
    (entry) => entry.valueF1 !== null && isOfKind(entry, query),
  );
  const complete = entries.filter((entry) => !isPartial(entry));
  const pricers = await pMap(complete, pricerOf, { concurrency: 2 });
  const optionsAt = (target: number) => pricers.map((price) => price(target)).sort(byCost);
  // Advice for a part of the mix would pass for advice on all of it.
  const isWithheld = slice.unmet.length > 0 || !!unsettled;
  const recommendFrom = (options: Option[]) =>
    recommend(isWithheld ? [] : options, query.budget, canBeTold);
  // Costs follow from accuracy, so while that is in doubt they would mislead.
  const options = unsettled ? [] : optionsAt(query.target);
  const recommendation = recommendFrom(options);
  const reprice: Reprice = ({ entry }, target) => pricers[complete.indexOf(entry)]!(target);
  const rivals = options.filter(({ entry }) => !isPublishers(benchmark.slug, entry));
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
    unsettled,
    options,
    ...recommendation,
    /** What checking all of the recommended system's output would cost. */
    fullReview: recommendation.best && reprice(recommendation.best, Infinity).review,
    /** What would be recommended with no budget. */
    unlimited: recommend(isWithheld ? [] : options, null, canBeTold).best,
    nearMisses: nearMissesOf(options, query.target, reprice),
    lower: lowerTargetOf(
      recommendation.best,
      query.target,
      (target) => recommendFrom(optionsAt(target)).best,
    ),
    /** What would be recommended of the systems that the benchmark's publisher does not sell. */
    independent: recommendFrom(rivals).best,
    /** Runs that skipped some of these documents. */
    skipped: entries.filter(isPartial),
    /** How many reported systems have no figures for this view. */
    unreported: isNarrowed
      ? standings.reported.filter(
          ({ ranked, selfReported, profile }) =>
            ranked && !selfReported && !listed.has(profile.slug),
        ).length
      : 0,
  };
}

export type Choice = Awaited<ReturnType<typeof readChoice>>;

/** For a board's own `budget` and `volume`, which leave review out. */
export function readExtractionChoice(viewer: Viewer, slug: string, query: BoardQuery) {
  if (query.budget === null || !query.volume) return undefined;
  return readChoice(viewer, slug, choiceQuerySchema.parse({ ...query, valueCost: 0 }));
}
