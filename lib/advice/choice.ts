import pMap from "p-map";
import { findBenchmark } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { isOfKind, isPartial, isPublishers, type Entry } from "../leaderboard/rankings/entries";
import { estimateOn } from "../leaderboard/rankings/estimate";
import type { BoardQuery } from "../leaderboard/rankings/query";
import { getStandings } from "../leaderboard/rankings/standings";
import { agreedOn } from "./agreed";
import { rivalsOfWinner, tellerOf } from "./can-be-told";
import { readTogether } from "./combinations/together";
import { lowerTargetOf, nearMissesOf, type Reprice } from "./near-misses";
import { needsOf, type Needs } from "./needs";
import { fitsBudget, knownCost, type Option } from "./options";
import { pricerOf, type Setting } from "./pricer";
import { choiceQuerySchema, type ChoiceQuery } from "./query";
import { byCost, recommend } from "./recommend";
import { workloadOf } from "./workload";

/** "Which system, for my documents, and what will it cost?" */
export async function readChoice(
  viewer: Viewer,
  slug: string,
  query: ChoiceQuery,
  { combines = true } = {},
) {
  const benchmark = await findBenchmark(viewer, slug);
  await limitRate("costly requests", viewer);
  const standings = await getStandings(benchmark, query);
  const slice = standings.catalog.slice(query.tag, query.mix);
  const ranking = standings.ranking(slice);
  const estimate = await estimateOn(standings, slice);
  const unsettled = estimate?.verdict === "open" ? estimate : undefined;
  const workload = workloadOf(standings, slice, query);
  const needs = needsOf(query, workload);
  const agreed = await agreedOn(benchmark);
  const setting: Setting = { benchmark, slice, workload, needs, estimate, agreed };

  const entries = ranking.entries.filter(
    (entry) => entry.valueF1 !== null && isOfKind(entry, query),
  );
  // Costs follow from accuracy, so while that is in doubt they would mislead.
  const complete = unsettled ? [] : entries.filter((entry) => !isPartial(entry) && !entry.tuned);
  const pricers = await pMap(complete, (entry) => pricerOf(entry, ranking.runOf(entry), setting), {
    concurrency: 2,
  });
  const combined = combines && !agreed?.left ? complete : [];
  const together = await readTogether(viewer, standings, combined, setting);
  function optionsFor(asked: Needs, allows: (entry: Entry) => boolean = () => true): Option[] {
    const singles = pricers.filter((_, at) => allows(complete[at]!)).map((price) => price(asked));
    return [...singles, ...together.optionsFor(asked, allows)].sort(byCost);
  }

  const canBeTold = tellerOf(benchmark, ranking, estimate);
  // Advice for a part of the mix would pass for advice on all of it.
  const recommendFrom = (options: Option[], budget = needs.budget) =>
    recommend(slice.unmet.length ? [] : options, budget, canBeTold);
  const options = optionsFor(needs);
  const recommendation = recommendFrom(options);
  const { best } = recommendation;
  const unlimited =
    needs.budget === null ? best : recommendFrom(optionsFor({ ...needs, budget: null }), null).best;
  const singles = options.filter((option) => !option.combines);
  const reprice: Reprice = ({ entry }, target) =>
    pricers[complete.indexOf(entry)]!({ ...needs, target });
  const isSoldHere = (entry: Entry) => isPublishers(benchmark.slug, entry);
  const sold = complete.filter(
    (entry) => isSoldHere(entry) && (entry === best?.entry || best?.combines?.includes(entry.id)),
  );
  const listed = new Set(ranking.entries.map(({ systemSlug }) => systemSlug));
  const isNarrowed =
    slice.tags.length > 0 || slice.mix.length > 0 || standings.timeLimit === "lifted";
  const { target, byHand } = needs;
  return {
    benchmark,
    standings,
    ranking,
    slice,
    query,
    needs,
    workload,
    estimate,
    agreed,
    unsettled,
    options,
    together,
    ...recommendation,
    /** A month, against doing it by hand. It may be nothing, or less. */
    saving: best && byHand !== null ? byHand - knownCost(best) : null,
    /** What would be recommended with no budget, if the budget rules that out. */
    overBudget: unlimited && !(best && fitsBudget(unlimited, needs.budget)) ? unlimited : undefined,
    nearMisses: target === null ? new Map<never, never>() : nearMissesOf(singles, target, reprice),
    lower:
      target === null
        ? undefined
        : lowerTargetOf(
            best,
            target,
            (lower) => recommendFrom(optionsFor({ ...needs, target: lower })).best,
          ),
    /** The systems in the recommendation that the benchmark's publisher sells. */
    sold,
    /** What would then be recommended of the others. */
    independent: sold.length
      ? recommendFrom(optionsFor(needs, (entry) => !isSoldHere(entry))).best
      : undefined,
    /** Those that other documents could put level with the winner of the checking, or ahead of it. */
    inDoubt: rivalsOfWinner(benchmark, ranking, estimate),
    /** Runs that skipped some of these documents. */
    skipped: entries.filter(isPartial),
    /** Those that were tuned on these documents, and would do worse on others. */
    tuned: entries.filter((entry) => entry.tuned),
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
  const asked = choiceQuerySchema.parse({ ...query, valueCost: 0 });
  return readChoice(viewer, slug, asked, { combines: false });
}
