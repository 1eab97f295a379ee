import { dollars, inPoints, percent, perThousand } from "../display";
import { gapText, monthly, named, targetText, thresholdText } from "./amounts";
import type { Choice } from "./choice";
import { knownCost, meetsTarget, type Option } from "./options";
import { correctionsOf } from "./recommend";

const THIN_MARGIN = 0.01;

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
  return `Here every value and page counts the same, as in your bill. The ranking counts every document the same, and so gives ${entry.system} ${percent(entry.valueF1)}${price}.`;
}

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
