import { costDoubt, type Entry } from "./entries";
import type { BoardQuery } from "./query";

/**
 * The best entry whose monthly bill is within the budget. A reported result has only its mean cost
 * to go by.
 */
export function bestWithin(entries: Entry[], { budget, volume }: BoardQuery) {
  if (budget === null || !volume) return undefined;
  const bills = entries
    .filter((entry) => !costDoubt(entry))
    .map((entry) => ({ entry, bill: (entry.billPerPage ?? entry.costPerPage!) * volume }));
  const cheapest = bills.reduce((least, { bill }) => Math.min(least, bill), Infinity);
  return {
    best: bills.find(({ bill }) => bill <= budget + 1e-9),
    cheapest: bills.length ? cheapest : null,
    unpriced: entries.length - bills.length,
  };
}
