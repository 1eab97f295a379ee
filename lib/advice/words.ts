// The advice in sentences, which the page, its printed report and the API share.
import { publicBoard } from "../benchmarks/published/boards";
import { dollars, inPoints, intervalText, listed, percent, perThousand, plural } from "../display";
import { isPublishers, pricePerPage } from "../leaderboard/rankings/entries";
import { filterText } from "../leaderboard/views/notes";
import { priceText, targetText, thresholdText } from "./amounts";
import type { Choice } from "./choice";
import { lowered } from "./near-misses";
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

function overBudgetText(choice: Choice): string {
  const { query } = choice;
  const unlimited = choice.unlimited!;
  const budget = `a budget of ${dollars(query.budget)} a month`;
  const cause =
    meetsTarget(choice.cheapest!) ||
    choice.options.some((each) => meetsTarget(each) && each.total !== null)
      ? `No system fits ${budget} at a target of ${targetText(query.target)}.`
      : `No system fits ${budget}, because none is shown to reach ${targetText(query.target)}, and people must then check everything.`;
  return `${cause} With no budget the choice would be ${unlimited.entry.system}, at about ${dollars(knownCost(unlimited))}: ${arithmetic(unlimited, choice)}.`;
}

/** The recommendation with its arithmetic, or why there is none. */
export function sentenceOf(choice: Choice): string {
  const { best, cheapest, slice, standings, skipped } = choice;
  if (choice.unsettled) return unsettledText(choice);
  if (slice.unmet.length) {
    const domains = slice.unmet.map(({ tag }) => standings.catalog.label(tag)).join(" or ");
    return `No system is recommended, because your mix gives weight to ${domains}, and no scored document here is of that kind. Remove that weight, or choose a wider slice.`;
  }
  if (!cheapest)
    return skipped.length
      ? "No system has attempted all of these documents. Choose only the domains that you need, and some may qualify."
      : "No system has an accuracy for these documents yet.";
  if (!best) return overBudgetText(choice);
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
  if (reachable.some((each) => knownCost(each) <= (query.budget ?? Infinity)))
    return `It is not shown to reach ${target} unreviewed, but checking all of its output costs less than any system that is. ${correctionsText(best, choice)}`;
  const which = reachable.length
    ? " within your budget"
    : options.some(meetsTarget)
      ? " that states a price"
      : "";
  return `No system${which} is shown to reach ${target} unreviewed, so people must check everything. ${correctionsText(best, choice)}`;
}

/** The figures by which a system that people check in full was chosen. */
function correctionsText(best: Option, { cheapest }: Choice): string {
  const own = `Putting its mistakes right adds about ${dollars(correctionsOf(best))}`;
  if (cheapest === best) return `${own}.`;
  const saving = dollars(knownCost(best) - knownCost(cheapest!));
  return `${own}. The cheapest, ${cheapest!.entry.system}, would save ${saving}, but its mistakes would add ${dollars(correctionsOf(cheapest!))}.`;
}

/** A ranking weighs documents alike, and a bill does not. */
function rankingText({ entry, basis, accuracy }: Option): string | undefined {
  if (basis !== "documents" || inPoints(accuracy) === inPoints(entry.valueF1!)) return undefined;
  const price = entry.costPerPage ? ` and ${perThousand(entry.costPerPage)} per 1,000 pages` : "";
  return `Here every value and page counts the same, as in your bill. The ranking counts every document the same, and so gives it ${percent(entry.valueF1)}${price}.`;
}

const monthly = (option: Option) => `${dollars(knownCost(option))} a month`;
const named = (option: Option) =>
  `${option.entry.system} (${percent(option.accuracy)}${option.basis === "documents" ? " of values right" : ""}, ${monthly(option)})`;

function mostAccurateText({ best, alike, mostAccurate, query }: Choice): string | undefined {
  if (!mostAccurate || mostAccurate === best) return undefined;
  const top = `the best-ranked ${mostAccurate.total === null ? "system" : "system with a price"}${query.budget === null ? "" : " within your budget"}`;
  if (alike)
    return `In the ranking, ${named(alike)} cannot be told from ${top}, ${named(mostAccurate)}.`;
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
    rankingText(best),
  ].filter((each) => typeof each === "string");
}

/** What a slightly lower target would change: the choice, and the cheapest systems that just miss. */
export function lowerTargetsOf({ nearMisses, lower, best, query, options, unchecked }: Choice) {
  const isPriced = options.some(({ total }) => total !== null);
  const misses = [...nearMisses]
    .filter(([missed]) => missed.total !== null || !isPriced)
    .sort(([, a], [, b]) => knownCost(a.option) - knownCost(b.option))
    .slice(0, MAX_NEAR_MISSES);
  const told = misses.map(([missed, { target, option }]) => ({
    target,
    text: `${missed.entry.system} misses your target by ${gapText(query.target - missed.accuracy)}, so people check all of it, for ${monthly(missed)}. At a target of ${targetText(target)} it would cost ${dollars(knownCost(option))}.`,
  }));
  if (
    !best &&
    !lower &&
    unchecked &&
    unchecked.accuracy >= 0.5 &&
    unchecked.plan.outcome !== "too few documents"
  ) {
    const target = lowered(unchecked.accuracy);
    const text = `The highest target that your budget can meet with nothing checked is ${targetText(target)}: ${unchecked.entry.system}, for about ${dollars(unchecked.extraction)} a month.`;
    return [{ target, text }, ...told];
  }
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
  return `The most accurate system within ${budget}, is ${mostAccurate.entry.system} (${percent(mostAccurate.entry.valueF1)}, ${monthly(mostAccurate)}).`;
}
