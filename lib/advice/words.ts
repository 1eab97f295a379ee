// The advice in sentences, which the page, its printed report and the API share.
import { count, dollars, percent, perThousand, plural } from "../display";
import { pricePerPage } from "../leaderboard/rankings/entries";
import type { Choice } from "./choice";
import { knownCost, meetsTarget, unitCostOf, type Option } from "./options";

const digits = (amount: number, most: number, least = 0) =>
  amount.toLocaleString("en-US", { minimumFractionDigits: least, maximumFractionDigits: most });

export const targetText = (target: number) => `${digits(100 * target, 4)}%`;
const priceText = (amount: number) => `$${digits(amount, 6, 2)}`;

/** Rounded down, so that a score at the threshold still passes. */
export const thresholdText = (threshold: number) =>
  digits(Math.floor(threshold * 1e6 + 1e-6) / 1e6, 6, 2);

function arithmetic(
  { entry, extraction, confidence, reviewed, review }: Option,
  { query }: Choice,
) {
  return [
    extraction !== null &&
      `${dollars(extraction)} for extraction (${plural(query.volume, "page")} at ${perThousand(pricePerPage(entry))} per 1,000)`,
    confidence > 0 && `${dollars(confidence)} for confidence scores`,
    reviewed
      ? `${dollars(review)} for review (${plural(reviewed, query.review)} at ${priceText(unitCostOf(query))} each)`
      : "nothing for review",
  ]
    .filter(Boolean)
    .join(" plus ");
}

/** The recommendation with its arithmetic, or why there is none. */
export function sentenceOf(choice: Choice): string {
  const { best, cheapest, slice, standings, query, skipped } = choice;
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

function reasonOf(best: Option, { options, query }: Choice): string {
  const { plan } = best;
  const target = targetText(query.target);
  if (plan.outcome === "everything" && best.basis === "documents")
    return `Of all its values, ${percent(plan.accuracy)} are right. That meets your target of ${target} with no threshold, and no system that can be priced costs less in all.`;
  if (plan.outcome === "everything")
    return `Its accuracy of ${percent(plan.accuracy)} meets your target of ${target} with no threshold, and no system that can be priced costs less in all.`;
  if (plan.outcome === "threshold")
    return `Let through each ${query.review === "value" ? "value that scores" : "document whose values all score"} ${thresholdText(plan.threshold!)} or more. On documents that had no part in choosing the threshold, ${percent(plan.valueShare)} of values then passed unreviewed, and ${percent(plan.accuracy)} of those were right.`;
  const reachable = options.filter(
    (each) => meetsTarget(each) && (each.total !== null || best.total === null),
  );
  if (reachable.some((each) => knownCost(each) <= (query.budget ?? Infinity)))
    return `It is not shown to reach ${target} unreviewed, but checking all of its output costs less than any system that is.`;
  const which = reachable.length
    ? " within your budget"
    : options.some(meetsTarget)
      ? " that states a price"
      : "";
  return `No system${which} is shown to reach ${target} unreviewed, so people must check everything. This one is the most accurate that you can have, and leaves them the least to correct.`;
}

/** Why the recommendation holds, and what comes close to it. */
export function reasonsOf(choice: Choice): string[] {
  const { best, alike, mostAccurate, close, query } = choice;
  if (!best) return [];
  const named = (option: Option) =>
    `${option.entry.system} (${percent(option.entry.valueF1)}, ${dollars(knownCost(option))} a month)`;
  return [
    reasonOf(best, choice),
    (best.plan.interval?.[0] ?? 1) < query.target &&
      `On other documents its accuracy could be as low as ${percent(best.plan.interval![0])}, which is under your target.`,
    alike &&
      `The accuracy of ${named(alike)} cannot be told from that of the most accurate system, ${named(mostAccurate!)}.`,
    close &&
      `${close.entry.system}, at about ${dollars(knownCost(close))} a month, is too close in cost to rule out.`,
  ].filter((each) => typeof each === "string");
}

export function assumptionsOf({ standings, slice, query, workload }: Choice): string[] {
  const { catalog, timeLimit } = standings;
  const source = (isAssumed: boolean) => (isAssumed ? "assumed" : "as in this benchmark");
  const { tags, mix, positions } = slice;
  const documents = positions.length ? plural(positions.length, "document") : "documents";
  const chosen = tags.length || mix.length ? ` in ${catalog.describe(slice)}` : "";
  const kinds = `this benchmark's ${documents}${chosen}`;
  return [
    `You have ${plural(query.volume, "page")} a month, like ${kinds}.${slice.mix.length ? " Weights are shares of your pages." : ""}`,
    `A document has ${digits(1 / workload.documentsPerPage, 1)} pages (${source(workload.assumesPages)}), and a page has ${digits(workload.valuesPerPage, 1)} values (${source(workload.assumesValues)}).`,
    `At least ${targetText(query.target)} of the values that nobody checks must be right. An omitted value has no score, so it passes, and counts as an error.`,
    slice.positions.length > 0 &&
      "Every value and page counts the same here, while the ranking counts every document the same. So a system's accuracy and price can differ between the two.",
    `Checking one ${query.review} costs ${priceText(unitCostOf(query))}, and puts it right. A document with no answer is checked in full.`,
    query.budget !== null &&
      `Extraction and review together may cost ${dollars(query.budget)} a month.`,
    timeLimit === "lifted" && "Answers count however long they took.",
  ].filter((each) => typeof each === "string");
}

/** What the data cannot tell. */
export function limitsOf({ benchmark, options, skipped, unreported }: Choice): string[] {
  const reported = options.filter(({ entry }) => !entry.submissionId);
  const withScores = reported.filter(({ entry }) => entry.reported?.confidenceCoverage).length;
  const unpriced = options.filter(({ total }) => total === null).length;
  return [
    "Your documents may be harder or easier than these. Check a threshold on a sample of your own before you rely on it.",
    "Prices are those that runs or their authors state. Discounts, minimum fees, set-up and the cost of an error that gets through are not counted.",
    benchmark.hidden &&
      "The answers are hidden, and a threshold would tell a submitter which values are right. So each system passes everything or nothing, by its rounded accuracy.",
    reported.length > 0 &&
      `Only published averages are known for ${plural(reported.length, "system")}. Each passes everything or nothing by its value F1, with no interval, and its gaps to others cannot be tested.`,
    withScores > 0 &&
      `Of those, ${count(withScores)} can state confidence, but no threshold follows from the published figures. Review may cost less than shown, and the scores may cost extra.`,
    unpriced > 0 &&
      (unpriced === options.length
        ? "No system states a usable price, so only the cost of review is compared."
        : `Not recommended, for want of a usable price: ${plural(unpriced, "system")}.`),
    skipped.length > 0 &&
      `Left out, for skipping some of these documents: ${plural(skipped.length, "system")}.`,
    unreported > 0 &&
      `Left out, because no figures are published for this view: ${plural(unreported, "system")}.`,
  ].filter((each) => typeof each === "string");
}
