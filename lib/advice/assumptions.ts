import { policyOf } from "../accounts/policy";
import { publicBoard } from "../benchmarks/published/boards";
import { count, dollars, listed, plural } from "../display";
import type { Choice } from "./choice";
import { digits, priceText, targetText } from "./amounts";

export function assumptionsOf(choice: Choice): string[] {
  const { standings, slice, needs, workload, estimate } = choice;
  const { catalog, timeLimit } = standings;
  const source = (isAssumed: boolean) => (isAssumed ? "assumed" : "as in this benchmark");
  const { tags, mix, positions } = slice;
  const documents = positions.length ? plural(positions.length, "document") : "documents";
  const chosen = tags.length || mix.length ? ` in ${catalog.describe(slice)}` : "";
  const kinds = `this benchmark's ${documents}${chosen}`;
  const { minutes, wage, errorCost, target, budget, review } = needs;
  const isFromHand =
    needs.byHand !== null && needs.reviewCost === needs.usualCosts[`${review}Cost`];
  return [
    `You have ${plural(Math.round(needs.volume), "page")} a month in ${plural(Math.round(needs.documentsPerMonth), "document")}, like ${kinds}.${slice.mix.length ? " Weights are shares of your pages." : ""}`,
    `A document has ${digits(1 / workload.documentsPerPage, 1)} pages (${source(workload.assumesPages)}), and a page has ${digits(workload.valuesPerPage, 1)} values (${source(workload.assumesValues)}).`,
    workload.uncounted > 0 &&
      `That takes ${plural(workload.uncounted, "document")} of unknown length to have ${digits(workload.assumedPages, 1)} pages.`,
    needs.byHand !== null &&
      `By hand a document takes ${plural(minutes!, "minute")}, at ${priceText(wage!)} an hour. People's own slips are not counted, in typing or in checking.`,
    errorCost !== null &&
      `Each wrong or missing value that nobody checks costs ${priceText(errorCost)}, whichever field it is in.`,
    target !== null &&
      `At least ${targetText(target)} of the values that nobody checks must be right. An omitted value has no score, so it passes, and counts as an error.`,
    estimate && "Each system's errors are estimated from the questions that were answered.",
    slice.positions.length > 0 &&
      "Every value and page counts the same here, while the ranking counts every document the same. So a system's accuracy and price can differ between the two.",
    `Checking one ${review} costs ${priceText(needs.reviewCost)}${isFromHand ? ", half of what typing it does," : ","} and finds its mistakes. A document with no answer is checked in full.`,
    needs.isBusinessCase
      ? "Putting a value right costs as much again as checking it."
      : "Where people check everything, putting a value right costs as much again as checking it. That counts in the choice, and stands apart from the totals.",
    budget !== null && `Extraction and review together may cost ${dollars(budget)} a month.`,
    timeLimit === "lifted" && "Answers count however long they took.",
  ].filter((each) => typeof each === "string");
}

/** What the data cannot tell. */
export function limitsOf(choice: Choice): string[] {
  const { benchmark, needs, skipped, tuned, unreported } = choice;
  const options = choice.options.filter(({ combines }) => !combines);
  const reported = options.filter(({ entry }) => !entry.submissionId);
  const withScores = reported.filter(({ entry }) => entry.reported?.confidenceCoverage).length;
  const unpriced = options.filter(({ total }) => total === null).length;
  const { isContest, roundsFigures } = policyOf(benchmark);
  const doubts = choice.estimate?.open
    ? "the unanswered questions, and other documents of the same kind,"
    : "other documents of the same kind";
  const prices = isContest
    ? "Prices are those that runs or their authors state."
    : "Prices are what these runs cost, or what was stated for them. Confirm them with each vendor.";
  const uncounted =
    needs.errorCost === null
      ? "Discounts, minimum fees, set-up and the cost of an error that gets through"
      : "Discounts, minimum fees and set-up";
  return [
    isContest
      ? "Your documents may be harder or easier than these. Check a threshold on a sample of your own before you rely on it."
      : "Later documents may be harder or easier than these. Go on checking a sample of what passes.",
    choice.options.some(({ range }) => range) &&
      `A range shows how far ${doubts} could move a total (95% intervals). It takes your own figures as exact.`,
    `${prices} ${uncounted} are not counted.`,
    roundsFigures &&
      "The answers are hidden, and a threshold would tell a submitter which values are right. So each system passes everything or nothing, by its rounded accuracy.",
    reported.length > 0 &&
      `Only published scores are known for ${plural(reported.length, "system")}. Each passes everything or nothing by its value F1, and its total has no range.`,
    withScores > 0 &&
      `Of those, ${count(withScores)} can state confidence, but no threshold follows from the published figures. Review may cost less than shown, and the scores may cost extra.`,
    unpriced > 0 &&
      (unpriced === options.length
        ? "No system states a usable price, so only the other costs are compared."
        : `Not recommended, for want of a usable price: ${plural(unpriced, "system")}.`),
    publicBoard(benchmark.slug)?.caveat,
    tuned.length > 0 &&
      `Left out, for being tuned on these documents: ${listed(tuned.map(({ system }) => system))}.`,
    skipped.length > 0 &&
      `Left out, for skipping some of these documents: ${plural(skipped.length, "system")}.`,
    unreported > 0 &&
      `Left out, because no figures are published for this view: ${plural(unreported, "system")}.`,
  ].filter((each) => typeof each === "string");
}
