import type { Aim } from "./plan";
import { USUAL, type ChoiceQuery } from "./query";
import type { Workload } from "./workload";

/** Checking a value and then putting it right are taken to last as long as typing it in. */
const CHECK_SHARE = 0.5;

/** To what a person would type, so that the arithmetic that is shown adds up. */
const rounded = (amount: number) => Number(amount.toPrecision(2));

/** What a buyer asked, with all that they left out filled in. */
export function needsOf(query: ChoiceQuery, { documentsPerPage, valuesPerPage }: Workload) {
  const { minutes, wage, errorCost, documentsPerMonth } = query;
  const volume =
    query.volume ??
    (documentsPerMonth === null ? USUAL.volume : documentsPerMonth / documentsPerPage);
  const typing = minutes === null || wage === null ? null : (minutes * wage) / 60;
  const checking = typing === null ? null : CHECK_SHARE * typing;
  const valuesPerDocument = valuesPerPage / documentsPerPage || 1;
  const usualCosts = {
    valueCost: checking === null ? USUAL.valueCost : rounded(checking / valuesPerDocument),
    documentCost: checking === null ? USUAL.documentCost : rounded(checking),
  };
  const valueCost = query.valueCost ?? usualCosts.valueCost;
  const documentCost = query.documentCost ?? usualCosts.documentCost;
  const byValue = query.review === "value";
  return {
    ...query,
    volume,
    documentsPerMonth: volume * documentsPerPage,
    target: query.target ?? (errorCost === null ? USUAL.target : null),
    valueCost,
    documentCost,
    usualCosts,
    /** Dollars to check one value or one document, whichever people check. */
    reviewCost: byValue ? valueCost : documentCost,
    /** Putting a value right costs as much again as checking it. */
    correctionCost: byValue ? valueCost : documentCost / valuesPerDocument,
    /** Dollars a month to type everything in. */
    byHand: typing === null ? null : typing * volume * documentsPerPage,
    /** Totals are set against other costs, so they must hold the corrections too. */
    isBusinessCase: typing !== null || errorCost !== null,
  };
}

export type Needs = ReturnType<typeof needsOf>;

export const aimOf = (needs: Needs): Aim => ({
  unit: needs.review,
  target: needs.target,
  reviewCost: needs.reviewCost,
  correctionCost: needs.correctionCost,
  errorCost: needs.errorCost ?? 0,
  budget: needs.budget === null || !needs.volume ? Infinity : needs.budget / needs.volume,
});
