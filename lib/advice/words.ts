// The advice in sentences, which the page, its printed report and the API share.
import { publicBoard } from "../benchmarks/published/boards";
import { dollars, inPoints, intervalText, listed, percent, perThousand, plural } from "../display";
import { isPublishers, pricePerPage } from "../leaderboard/rankings/entries";
import { filterText } from "../leaderboard/views/notes";
import { priceText, targetText, thresholdText } from "./amounts";
import type { Choice } from "./choice";
import { knownCost, meetsTarget, unitCostOf, type Option } from "./options";
import { correctionsOf } from "./recommend";

const THIN_MARGIN = 0.01;
const MAX_NEAR_MISSES = 2;

function arithmetic(
  { entry, extraction, confidence, reviewed, review }: Option,
  { query }: Choice,
) {
  return [
    extraction !== null &&
      `${dollars(extraction)} for extraction (${plural(query.volume, "page")} at ${perThousand(pricePerPage(entry))} per 1,000${entry.estimatedShare ? ", estimated from tokens" : ""})`,
    confidence > 0 && `${dollars(confidence)} for confidence scores`,
    reviewed
      ? `${dollars(review)} for review (${plural(reviewed, query.review)} at ${priceText(unitCostOf(query))} each)`
      : "nothing for review",
  ]
    .filter(Boolean)
    .join(" plus ");
}

function unsettledText({ unsettled, ranking }: Choice): string {
  const ranges = ranking.entries.flatMap(({ id, system }) => {
    const range = unsettled!.ranges.get(id);
    return range ? `${system} ${intervalText(range)}%` : [];
  });
  return `No system is recommended yet, because open questions about the ground truth can change which is best. Their accuracy could be: ${listed(ranges)}.`;
}

/** The recommendation with its arithmetic, or why there is none. */
export function sentenceOf(choice: Choice): string {
  const { best, cheapest, slice, standings, query, skipped } = choice;
  if (choice.unsettled) return unsettledText(choice);
  if (slice.unmet.length) {
    const domains = slice.unmet.map(({ tag }) => standings.catalog.label(tag)).join(" or ");
    return `No system is recommended, because your mix gives weight to ${domains}, and no scored document here is of that kind. Remove that weight, or choose a wider slice.`;
  }
  if (!cheapest)
    return skipped.length
      ? "No system has attempted all of these documents. Choose only the domains that you need, and some may qualify."
      : "No system has an accuracy for these documents yet.";
  if (!best)
    return `No system fits a budget of ${dollars(query.budget)} a month. The cheapest is ${cheapest.entry.system}, at about ${dollars(knownCost(cheapest))}: ${arithmetic(cheapest, choice)}.`;
  const unpriced = best.total === null ? " before its own price" : "";
  return `Choose ${best.entry.system}, for about ${dollars(knownCost(best))} a month${unpriced}: ${arithmetic(best, choice)}.`;
}

const cheapestText = (best: Option, { cheapest }: Choice) =>
  knownCost(best) - knownCost(cheapest!) < 0.01
    ? " No system that can be priced costs less in all."
    : " Those that cost less must be checked in full, and then put right.";

function reasonOf(best: Option, choice: Choice): string {
  const { options, query } = choice;
  const { plan } = best;
  const target = targetText(query.target);
  if (plan.outcome === "everything" && best.basis === "documents")
    return `Of all its values, ${percent(plan.accuracy)} are right. That meets your target of ${target} with no threshold.${cheapestText(best, choice)}`;
  if (plan.outcome === "everything")
    return `Its accuracy of ${percent(plan.accuracy)} meets your target of ${target} with no threshold.${cheapestText(best, choice)}`;
  if (plan.outcome === "threshold")
    return `Let through each ${query.review === "value" ? "value that scores" : "document whose values all score"} ${thresholdText(plan.threshold!)} or more. On documents that had no part in choosing the threshold, ${percent(plan.valueShare)} of values then passed unreviewed, and ${percent(plan.accuracy)} of those were right.`;
  const reachable = options.filter(
    (each) => meetsTarget(each) && (each.total !== null || best.total === null),
  );
  const basis = "It costs least once the work of putting its mistakes right is counted too.";
  if (reachable.some((each) => knownCost(each) <= (query.budget ?? Infinity)))
    return `It is not shown to reach ${target} unreviewed, but checking all of its output costs less than any system that is.`;
  const which = reachable.length
    ? " within your budget"
    : options.some(meetsTarget)
      ? " that states a price"
      : "";
  return `No system${which} is shown to reach ${target} unreviewed, so people must check everything. ${isLeast(best, choice) ? basis : "No dearer system is shown to be accurate enough to repay its price."}`;
}

const isLeast = (best: Option, { options, query }: Choice) =>
  options
    .filter(
      (each) =>
        (each.total !== null || best.total === null) &&
        knownCost(each) <= (query.budget ?? Infinity),
    )
    .every(
      (each) =>
        knownCost(each) + correctionsOf(each) >= knownCost(best) + correctionsOf(best) - 0.01,
    );

const monthly = (option: Option) => `${dollars(knownCost(option))} a month`;
const named = (option: Option) =>
  `${option.entry.system} (${percent(option.entry.valueF1)}${option.basis === "documents" ? " in the ranking" : ""}, ${monthly(option)})`;

function mostAccurateText({ best, alike, mostAccurate, query }: Choice): string | undefined {
  if (!mostAccurate || mostAccurate === best) return undefined;
  const top = `the most accurate ${mostAccurate.total === null ? "system" : "system with a price"}${query.budget === null ? "" : " within your budget"}`;
  if (alike)
    return `The accuracy of ${named(alike)} cannot be told from that of ${top}, ${named(mostAccurate)}.`;
  return meetsTarget(best!) ? undefined : `${top.replace(/^t/, "T")} is ${named(mostAccurate)}.`;
}

/** How little the recommended system may slip before people must check it all. */
function marginText(best: Option, { query, fullReview }: Choice): string | undefined {
  const { outcome, accuracy, interval } = best.plan;
  if (!meetsTarget(best)) return undefined;
  const isInDoubt = interval ? interval[0] < query.target : accuracy! - query.target < THIN_MARGIN;
  if (!isInDoubt) return undefined;
  const doubt = interval
    ? `On other documents its accuracy could be as low as ${percent(interval[0])}, which is under your target.`
    : `It is ${gapText(accuracy! - query.target)} over your target, and may fall under it on your documents.`;
  return outcome === "everything" && fullReview
    ? `${doubt} Checking everything would then cost ${dollars(fullReview)} a month.`
    : doubt;
}

const gapText = (gap: number) =>
  inPoints(gap) === "0.0" ? "less than 0.1 points" : `${inPoints(gap)} points`;

/** Who made the benchmark, if they also sell a system on it. */
export function interestOf({ benchmark, best, independent }: Choice): string | undefined {
  const board = publicBoard(benchmark.slug);
  if (!best || !isPublishers(benchmark.slug, best.entry)) return board?.interest;
  const other =
    independent && ` Of other makers' systems, the choice would be ${named(independent)}.`;
  return `${board!.publisher} made this benchmark, and sells ${best.entry.system}.${other ?? ""}`;
}

/** Why the recommendation holds, and what comes close to it. */
export function reasonsOf(choice: Choice): string[] {
  const { best, close } = choice;
  if (!best) return [];
  return [
    reasonOf(best, choice),
    marginText(best, choice),
    mostAccurateText(choice),
    close && `${close.entry.system}, at about ${monthly(close)}, is too close in cost to rule out.`,
  ].filter((each) => typeof each === "string");
}

/** What a slightly lower target would change: the choice, and the cheapest systems that just miss. */
export function lowerTargetsOf({ nearMisses, lower, best, query, options }: Choice) {
  const isPriced = options.some(({ total }) => total !== null);
  const misses = [...nearMisses]
    .filter(([missed]) => missed.total !== null || !isPriced)
    .sort(([, a], [, b]) => knownCost(a.option) - knownCost(b.option))
    .slice(0, MAX_NEAR_MISSES);
  const told = misses.map(([missed, { target, option }]) => ({
    target,
    text: `${missed.entry.system} misses your target by ${gapText(query.target - missed.accuracy)}, so people check all of it, for ${monthly(missed)}. At a target of ${targetText(target)} it would cost ${dollars(knownCost(option))}.`,
  }));
  if (!lower || misses.some(([{ entry }]) => entry === lower.option.entry)) return told;
  const { target, option } = lower;
  const what =
    option.entry === best?.entry
      ? `${option.entry.system} would cost`
      : `the choice would be ${option.entry.system}, for`;
  return [
    { target, text: `At a target of ${targetText(target)}, ${what} about ${monthly(option)}.` },
    ...told,
  ];
}

export const nearMissesText = (choice: Choice) => lowerTargetsOf(choice).map(({ text }) => text);

/** Which documents and systems the advice is about. */
export function scopeOf({ benchmark, standings, slice, query }: Choice): string {
  const filter = filterText({ ...query, q: "" });
  return `${benchmark.name}. ${standings.catalog.text(slice)}.${filter && ` Only ${filter}.`}`;
}

/** The answer to a board's `budget`, which is for extraction alone. */
export function withinBudgetText(choice: Choice): string {
  const { mostAccurate, cheapest, query } = choice;
  if (!cheapest) return sentenceOf(choice);
  if (cheapest.total === null)
    return "No system has attempted all of these documents and states a usable cost.";
  const budget = `${dollars(query.budget)} a month for ${plural(query.volume, "page")}, with nothing for review`;
  if (!mostAccurate)
    return `No system fits ${budget}. The cheapest would cost about ${monthly(cheapest)}.`;
  return `The most accurate system within ${budget}, is ${named(mostAccurate)}.`;
}
