// The advice in sentences, which the page, its printed report and the API share.
import { publicBoard } from "../benchmarks/published/boards";
import { dollars, intervalText, listed, percent, perThousand, plural } from "../display";
import { isPublishers, pricePerPage } from "../leaderboard/rankings/entries";
import { filterText } from "../leaderboard/views/notes";
import { monthly, named, priceText, targetText } from "./amounts";
import type { Choice } from "./choice";
import { knownCost, meetsTarget, unitCostOf, type Option } from "./options";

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

/** Who made the benchmark, if they also sell a system on it. */
export function interestOf({ benchmark, best, independent }: Choice): string | undefined {
  const board = publicBoard(benchmark.slug);
  if (!best || !isPublishers(benchmark.slug, best.entry)) return board?.interest;
  const other =
    independent && ` Of other makers' systems, the choice would be ${named(independent)}.`;
  return `${board!.publisher} made this benchmark, and sells ${best.entry.system}.${other ?? ""}`;
}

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
