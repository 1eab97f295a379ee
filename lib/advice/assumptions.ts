import { count, dollars, plural } from "../display";
import type { Choice } from "./choice";
import { digits, priceText, targetText } from "./amounts";
import { unitCostOf } from "./options";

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
    `Checking one ${query.review} costs ${priceText(unitCostOf(query))}, and finds its mistakes. A document with no answer is checked in full.`,
    "Where people check everything, putting a value right costs as much again as checking it. That counts in the choice, and stands apart from the totals.",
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
