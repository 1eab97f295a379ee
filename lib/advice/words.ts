// The advice in sentences, which the page, its printed report and the API share.
import { publicBoard } from "../benchmarks/published/boards";
import { count, dollars, intervalText, listed, percent, perThousand, plural } from "../display";
import { pricePerPage } from "../leaderboard/rankings/entries";
import { filterText } from "../leaderboard/views/notes";
import { monthly, named, priceText, targetText, yearly } from "./amounts";
import type { Choice } from "./choice";
import { knownCost, meetsTarget, type Option } from "./options";

/** The parts of a total, each with the way that it was worked out. */
export function partsOf(option: Option, { needs }: Choice) {
  const { entry, extraction, confidence, reviewed, review, corrections, mistakes, errors } = option;
  const pages = plural(Math.round(needs.volume), "page");
  const each = (amount: string, price: number) => `${amount} at ${priceText(price)} each`;
  return [
    extraction !== null && {
      name: "extraction",
      amount: extraction,
      how: `${pages} at ${perThousand(pricePerPage(entry))} per 1,000${entry.estimatedShare ? ", estimated from tokens" : ""}`,
    },
    confidence > 0 && { name: "confidence scores", amount: confidence, how: "" },
    {
      name: "review",
      amount: review,
      how: reviewed ? each(plural(reviewed, needs.review), needs.reviewCost) : "",
    },
    corrections > 0 && {
      name: "corrections",
      amount: corrections,
      how: `${count(Math.round(option.plan.corrected * needs.volume))} values put right`,
    },
    errors > 0 && {
      name: "errors that get through",
      amount: errors,
      how: each(count(mistakes), needs.errorCost!),
    },
  ].filter((part) => part !== false);
}

const arithmetic = (option: Option, choice: Choice) =>
  partsOf(option, choice)
    .map(({ name, amount, how }) =>
      how
        ? `${dollars(amount)} for ${name} (${how})`
        : `${amount ? dollars(amount) : "nothing"} for ${name}`,
    )
    .join(" plus ");

function unsettledText({ unsettled, ranking }: Choice): string {
  const ranges = ranking.entries.flatMap(({ id, system }) => {
    const range = unsettled!.ranges.get(id);
    return range ? `${system} ${intervalText(range)}%` : [];
  });
  return `No system is recommended yet, because open questions about the ground truth can change which is best. Their accuracy could be: ${listed(ranges)}.`;
}

export function withoutBudgetText(choice: Choice): string | undefined {
  const { overBudget } = choice;
  if (!overBudget) return undefined;
  return `With no budget the choice would be ${overBudget.entry.system}, at about ${dollars(knownCost(overBudget))}: ${arithmetic(overBudget, choice)}.`;
}

function overBudgetText(choice: Choice): string {
  const { budget, target } = choice.needs;
  const none = `No system fits a budget of ${dollars(budget)} a month`;
  const isReached =
    meetsTarget(choice.cheapest!) ||
    choice.options.some((each) => meetsTarget(each) && each.total !== null);
  const cause =
    target === null
      ? `${none}.`
      : isReached
        ? `${none} at a target of ${targetText(target)}.`
        : `${none}, because none is shown to reach ${targetText(target)}, and people must then check everything.`;
  return `${cause} ${withoutBudgetText(choice)}`;
}

function whyNoneText(choice: Choice): string {
  const { cheapest, slice, standings, skipped } = choice;
  if (choice.unsettled) return unsettledText(choice);
  if (slice.unmet.length) {
    const domains = slice.unmet.map(({ tag }) => standings.catalog.label(tag)).join(" or ");
    return `No system is recommended, because your mix gives weight to ${domains}, and no scored document here is of that kind. Remove that weight, or choose a wider slice.`;
  }
  if (cheapest) return overBudgetText(choice);
  return skipped.length
    ? "No system has attempted all of these documents. Choose only the domains that you need, and some may qualify."
    : "No system has an accuracy for these documents yet.";
}

/** Nothing is recommended over people who cost less. */
export const recommendedOf = ({ best, saving }: Choice) =>
  saving !== null && saving < 0 ? undefined : best;

/** People cost less than any system within the budget, and than the one beyond it. */
export const isByHandBest = ({ saving, overBudget, needs }: Choice) =>
  saving !== null && saving < 0 && !(overBudget && knownCost(overBudget) < needs.byHand!);

/** The answer in one line, without its full stop. It takes a choice that has a best system. */
export function headlineOf(choice: Choice): string {
  const best = choice.best!;
  if (best.total === null && !knownCost(best) && recommendedOf(choice))
    return `Choose ${best.entry.system}, whose price is not known`;
  const cost = `about ${monthly(best)}${best.total === null ? " before its own price" : ""}`;
  if (recommendedOf(choice)) return `Choose ${best.entry.system}, for ${cost}`;
  const advice = isByHandBest(choice) ? "Keep doing it by hand" : "Raise the budget";
  const within = choice.overBudget ? " within the budget" : "";
  return `${advice}. The best system${within}, ${best.entry.system}, would cost ${cost}`;
}

/** The best system against the work by hand, if the buyer has said what that costs. */
export function savingText({ best, saving, estimate, needs: { byHand, errorCost } }: Choice) {
  if (!best || saving === null) return undefined;
  const today = `By hand it costs ${dollars(byHand)} a month`;
  if (saving < 0) return `${today}, which is ${dollars(-saving)} less.`;
  const left = best.total === null ? ", less the system’s price" : "";
  const saves = `${today}, so you would save about ${dollars(saving)} a month, or ${dollars(yearly(saving))} a year${left}.`;
  if (best.range && best.range[1] > byHand!)
    return `${saves} At the top of its range it would save nothing, so ${estimate?.open ? "check more answers" : "try it on more documents"} first, to narrow that.`;
  return errorCost === null && best.mistakes
    ? `${saves} That does not count what its errors cost.`
    : saves;
}

/** The figures that the answer stands on though the buyer has not given them. */
export function examplesText({ query, needs }: Choice): string | undefined {
  const examples = [
    query.volume === null &&
      query.documentsPerMonth === null &&
      `${plural(needs.volume, "page")} a month`,
    query.target === null &&
      needs.target !== null &&
      `a target of ${targetText(needs.target)} accuracy`,
    query[`${needs.review}Cost`] === null &&
      needs.byHand === null &&
      `${priceText(needs.reviewCost)} to check a ${needs.review}`,
  ].filter((each) => each !== false);
  return examples.length ? `This uses our example figures of ${listed(examples)}.` : undefined;
}

/** The recommendation with its arithmetic, or why there is none. */
export function sentenceOf(choice: Choice): string {
  if (!choice.best) return whyNoneText(choice);
  const sentence = `${headlineOf(choice)}: ${arithmetic(choice.best, choice)}.`;
  return [sentence, savingText(choice), withoutBudgetText(choice)].filter(Boolean).join(" ");
}

/** Who made the benchmark, if they also sell a system on it. */
export function interestOf({ benchmark, best, sold, independent }: Choice): string | undefined {
  const board = publicBoard(benchmark.slug);
  if (!best || !sold.length) return board?.interest;
  const other =
    independent && ` Of other makers' systems, the choice would be ${named(independent)}.`;
  const systems = listed(sold.map(({ system }) => system));
  return `${board!.publisher} made this benchmark, and sells ${systems}.${other ?? ""}`;
}

/** Which documents and systems the advice is about. */
export function scopeOf({ benchmark, standings, slice, query }: Choice): string {
  const filter = filterText({ ...query, open: query.open || undefined, q: "" });
  return `${benchmark.name}. ${standings.catalog.text(slice)}.${filter && ` Only ${filter}.`}`;
}

/** The answer to a board's `budget`, which is for extraction alone. */
export function withinBudgetText(choice: Choice): string {
  const { mostAccurate, cheapest, needs } = choice;
  if (!cheapest) return sentenceOf(choice);
  if (cheapest.total === null)
    return "No system has attempted all of these documents and states a usable cost.";
  const budget = `${dollars(needs.budget)} a month for ${plural(needs.volume, "page")}, with nothing for review`;
  if (!mostAccurate)
    return `No system fits ${budget}. The cheapest would cost about ${monthly(cheapest)}.`;
  return `The most accurate system within ${budget}, is ${mostAccurate.entry.system} (${percent(mostAccurate.entry.valueF1)}, ${monthly(mostAccurate)}).`;
}
