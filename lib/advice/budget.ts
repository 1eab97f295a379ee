import { areTied } from "./options";
import { costDoubt, isPartial, pricePerPage, type Entry } from "../leaderboard/rankings/entries";
import type { BoardQuery } from "../leaderboard/rankings/query";

/**
 * Of entries that come best first, the best whose monthly bill is within the budget, and the
 * cheapest of those tied with it.
 */
export function bestWithin(
  entries: Entry[],
  { budget, volume }: Pick<BoardQuery, "budget" | "volume">,
) {
  if (budget === null || !volume) return undefined;
  const complete = entries.filter((entry) => !isPartial(entry));
  const bills = complete
    .filter((entry) => !costDoubt(entry))
    .map((entry) => ({ entry, bill: pricePerPage(entry) * volume }));
  const affordable = bills.filter(({ bill }) => bill <= budget + 1e-9);
  const tied = affordable.filter(({ entry }) => areTied(entry, affordable[0]!.entry));
  const [best, ...dearer] = tied.sort((a, b) => a.bill - b.bill);
  return {
    best,
    /** The next cheapest of those that tie with the best. */
    tiedWith: dearer[0],
    cheapest: bills.length ? Math.min(...bills.map(({ bill }) => bill)) : null,
    unpriced: complete.length - bills.length,
    skipped: entries.length - complete.length,
  };
}
