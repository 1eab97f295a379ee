import { count, dollars, inPoints, listed, percent, perThousand, plural } from "../display";
import { MIN_DOCUMENTS_TO_TELL } from "../stats/sample";
import { gapText, monthly, named, priceText, targetText, thresholdText } from "./amounts";
import type { Choice } from "./choice";
import { heldOutText } from "./combinations/words";
import type { Needs } from "./needs";
import { fitsBudget, knownCost, meetsTarget, priceOf, type Option } from "./options";
import type { Workload } from "./workload";

const THIN_MARGIN = 0.01;

/** How to work with an option, in a few words. */
export function ruleOf({ plan, combines }: Option, { needs }: Choice): string {
  if (plan.outcome === "everything")
    return combines ? "Use the value that most of them give, and check nothing" : "Check nothing";
  if (plan.outcome !== "threshold") return "Check everything";
  const what = needs.review === "value" ? "the values" : "the documents with a value";
  if (!combines) return `Check ${what} scored under ${thresholdText(plan.threshold!)}`;
  if (plan.threshold === 1) return `Check ${what} on which they differ`;
  return `Check ${what} that fewer than ${Math.round(plan.threshold! * combines.length)} of them give`;
}

const cheapestText = (best: Option, { cheapest, overBudget }: Choice) =>
  best.total !== null && !overBudget && knownCost(best) - knownCost(cheapest!) < 0.01
    ? " No system that can be priced costs less in all."
    : "";

function passingText(best: Option, choice: Choice): string {
  const { plan, basis, combines, isHeldOut } = best;
  const { target } = choice.needs;
  const accuracy = percent(plan.accuracy);
  const rule = `${combines ? "Run each of them on every document, and have a program compare their values. " : ""}${ruleOf(best, choice)}.`;
  if (isHeldOut) return `${rule} ${heldOutText(plan)}.`;
  if (plan.outcome === "threshold")
    return `${rule} On documents that had no part in choosing the threshold, ${percent(plan.valueShare)} of values passed unchecked, and ${accuracy} of those were right.`;
  const fact =
    basis === "documents"
      ? `Of all its values, ${choice.estimate || choice.agreed ? "about " : ""}${accuracy} are right.`
      : `Its accuracy is ${accuracy}.`;
  if (target !== null)
    return `${fact} That meets your target of ${targetText(target)} with no threshold.${cheapestText(best, choice)}`;
  if (choice.overBudget) return `${fact} Your budget allows nothing that costs less in all.`;
  return `${fact} Its errors cost less than it would to look for them.${cheapestText(best, choice)}`;
}

function checkingText(best: Option, choice: Choice): string {
  const { options, needs, slice } = choice;
  if (best.plan.outcome === "sample unchecked")
    return `Systems can share a mistake, so this has people check everything until you have checked the random sample of values on which they agree: ${count(choice.agreed!.left)} more. The choice may then change, and cost far less.`;
  if (best.plan.outcome === "checking pays")
    return `Have people check all of its output. Of its values, ${percent(1 - best.accuracy)} are wrong or missing, and those would cost you more than the checking does.`;
  if (needs.target === null || (best.entry.documents ?? Infinity) < MIN_DOCUMENTS_TO_TELL)
    return `It takes ${MIN_DOCUMENTS_TO_TELL} documents to tell what could go unchecked, and there are ${slice.positions.length || best.entry.documents}. So this has people check everything.`;
  const target = targetText(needs.target);
  const reachable = options.filter(
    (each) => meetsTarget(each) && (each.total !== null || best.total === null),
  );
  if (reachable.some((each) => fitsBudget(each, needs.budget)))
    return `It is not shown to reach ${target} unreviewed, but checking all of its output costs less than any system that is.`;
  const which = reachable.length
    ? " within your budget"
    : options.some(meetsTarget)
      ? " that states a price"
      : "";
  return `No system${which} is shown to reach ${target} unreviewed, so people must check everything.`;
}

/** The figures that stand apart from the totals, where they had a part in the choice. */
function correctionsText(best: Option, { cheapest, needs }: Choice): string | undefined {
  if (needs.isBusinessCase) return undefined;
  const saving = knownCost(best) - knownCost(cheapest!);
  const isDearer = saving >= 0.01 && !meetsTarget(cheapest!);
  return [
    !meetsTarget(best) && `Putting its mistakes right adds about ${dollars(best.apart)}.`,
    isDearer &&
      `The cheapest, ${cheapest!.entry.system}, would save ${dollars(saving)}, but its mistakes would add ${dollars(cheapest!.apart)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A ranking weighs documents alike, and a bill does not. */
function rankingText({ entry, basis, accuracy, combines, extraction }: Option) {
  if (basis !== "documents" || combines) return undefined;
  const price = perThousand(entry.costPerPage);
  const others = [
    inPoints(accuracy) !== inPoints(entry.valueF1!) && percent(entry.valueF1),
    extraction !== null && price !== perThousand(priceOf(entry)) && `${price} per 1,000 pages`,
  ].filter((each) => each !== false);
  if (!others.length) return undefined;
  return `Here every value and page counts the same, as in your bill. The ranking counts every document the same, and so gives ${entry.system} ${listed(others)}.`;
}

function inDoubtText({ inDoubt, slice }: Choice): string | undefined {
  if (!inDoubt.length) return undefined;
  const names = listed(
    inDoubt.map(({ system }) => system),
    "or",
  );
  return `${plural(slice.positions.length, "document is", "documents are")} too few to say that of your other documents, on which ${names} could be as accurate.`;
}

/** A saving that comes from checking in place of typing stands or falls with a guess. */
function guessText(best: Option, { needs, query }: Choice): string | undefined {
  const isGuessed = needs.byHand !== null && query[`${needs.review}Cost`] === null;
  if (!isGuessed || 2 * best.review < knownCost(best)) return undefined;
  return `Most of this total rests on our guess that checking takes half as long as typing, or ${priceText(needs.reviewCost)} a ${needs.review}. Time it, and give your own figure.`;
}

/** How the choice stands to what checking the answers has found. */
function checkedText({ best, estimate, options }: Choice): string | undefined {
  const leaders = estimate!.leaders.flatMap(
    (id) => options.find(({ entry }) => entry.id === id) ?? [],
  );
  if (!leaders.length) return undefined;
  const isChosen = leaders.includes(best!);
  if (estimate!.verdict === "level" && leaders.length > 1) {
    const level = `Your answers show that ${listed(leaders.map(({ entry }) => entry.system))} are level in accuracy`;
    return isChosen
      ? `${level}, so cost decides between them.`
      : `${level}, but none of them is known to cost less in all.`;
  }
  if (estimate!.verdict !== "clear") return undefined;
  const [leader] = leaders as [Option];
  if (isChosen) return "Your answers show that it is the most accurate on these documents.";
  const but =
    leader.total === null && best!.total !== null
      ? "it has no price yet"
      : knownCost(leader) > knownCost(best!)
        ? `it would cost ${monthly(leader)}`
        : "it does not fit your needs";
  return `Your answers show that ${leader.entry.system} is the most accurate on these documents, but ${but}.`;
}

function mostAccurateText({ best, alike, mostAccurate, needs }: Choice): string | undefined {
  if (!mostAccurate || mostAccurate === best || best!.combines) return undefined;
  const withPrice = mostAccurate.total === null ? "" : " with a price";
  const inBudget = needs.budget === null ? "" : " within your budget";
  const top = `best-ranked system${withPrice}${inBudget}`;
  if (alike)
    return `In the ranking, ${named(alike)} cannot be told from the ${top}, ${named(mostAccurate)}.`;
  if (meetsTarget(best!) && !needs.isBusinessCase) return undefined;
  return `The ${top} is ${named(mostAccurate)}.`;
}

const fullReviewOf = ({ review, volume, reviewCost }: Needs, workload: Workload) =>
  (review === "value" ? workload.valuesPerPage : workload.documentsPerPage) * volume * reviewCost;

/** How little the recommended system may slip before people must check it all. */
function marginText(best: Option, { needs, workload }: Choice): string | undefined {
  const { outcome, accuracy, interval } = best.plan;
  const { target } = needs;
  if (target === null || !meetsTarget(best)) return undefined;
  const isInDoubt = interval ? interval[0] < target : accuracy! - target < THIN_MARGIN;
  if (!isInDoubt) return undefined;
  const doubt = interval
    ? `On other documents its accuracy could be as low as ${percent(interval[0])}, which is under your target.`
    : `It is ${gapText(accuracy! - target)} over your target, and may fall under it on your documents.`;
  const fullReview = fullReviewOf(needs, workload);
  return outcome === "everything" && fullReview
    ? `${doubt} Checking everything would then cost ${dollars(fullReview)} a month.`
    : doubt;
}

/** An error's cost can make a range very wide, but people could always check instead. */
function fallbackText(best: Option, { needs, workload }: Choice): string | undefined {
  if (!best.range || !best.errors) return undefined;
  const faults = workload.valuesPerPage * (1 - best.accuracy) * needs.volume;
  const most =
    (best.extraction ?? 0) + fullReviewOf(needs, workload) + faults * needs.correctionCost;
  return most < best.range[1]
    ? `If it proves worse than this, checking all of its output would bring the total to about ${dollars(most)} a month.`
    : undefined;
}

function rivalsText({ best, alone, close }: Choice): string {
  const single =
    alone && alone !== best
      ? `The best system alone is ${alone.entry.system}, at about ${monthly(alone)}. `
      : "";
  // A combination that looks cheaper and is not chosen has its own account.
  if (!close || !knownCost(close) || (close.isHeldOut && knownCost(close) < knownCost(best!)))
    return single.trim();
  if (single && close === alone) return `${single}Their ranges overlap, so it cannot be ruled out.`;
  return `${single}${close.entry.system}, at about ${monthly(close)}, is too close in cost to rule out.`;
}

function sampleText({ agreed }: Choice): string | undefined {
  if (!agreed || agreed.left) return undefined;
  const { checked, wrong, accuracy, range } = agreed;
  return `In the random sample of values on which all systems agree, ${count(wrong)} of ${count(checked)} proved wrong. So shared mistakes are put at ${percent(1 - accuracy)} of values, and could be ${percent(1 - range[0])}. Checking more of them narrows that.`;
}

/** Why the recommendation holds, and what comes close to it. */
export function reasonsOf(choice: Choice): string[] {
  const { best, estimate } = choice;
  if (!best) return [];
  return [
    meetsTarget(best) ? passingText(best, choice) : checkingText(best, choice),
    correctionsText(best, choice),
    marginText(best, choice) ?? fallbackText(best, choice),
    estimate ? checkedText(choice) : mostAccurateText(choice),
    inDoubtText(choice),
    sampleText(choice),
    guessText(best, choice),
    rivalsText(choice),
    rankingText(best),
  ].filter((each): each is string => !!each);
}
