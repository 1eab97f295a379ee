import type { Entry } from "../leaderboard/rankings/entries";
import { areTied, fitsBudget, knownCost, meetsTarget, type Option } from "./options";

const inCents = (option: Option) => Math.round(100 * knownCost(option));
const byAccuracy = (a: Option, b: Option) => b.entry.valueF1! - a.entry.valueF1!;

/** The priced ones first, each from the cheapest, and of equal costs the more accurate. */
export const byCost = (a: Option, b: Option) =>
  Number(a.total === null) - Number(b.total === null) ||
  inCents(a) - inCents(b) ||
  byAccuracy(a, b);

const costRange = (option: Option) => option.range ?? [knownCost(option), knownCost(option)];

/** In cents, with what stands apart from the total. */
export const inAll = (option: Option) => Math.round(100 * (knownCost(option) + option.apart));

/**
 * Of options in order of cost, the one within the budget that costs least in all. Nobody pays more
 * for accuracy that cannot be told from chance. Where no system has a price, the other costs
 * decide, and no combination is chosen, since it would pay several prices for one.
 */
export function recommend(
  options: Option[],
  budget: number | null,
  canBeTold: (a: Entry, b: Entry) => boolean,
) {
  const isAlone = ({ combines }: Option) => !combines;
  const priced = options.filter(({ total }) => total !== null);
  const candidates = priced.length ? priced : options.filter(isAlone);
  const affordable = candidates.filter((each) => fitsBudget(each, budget));
  const singles = affordable.filter(isAlone);
  const cheapestLike = (option: Option, isLike: (a: Entry, b: Entry) => boolean) =>
    singles.find((each) => inCents(each) < inCents(option) && isLike(each.entry, option.entry));
  const cannotBeTold = (a: Entry, b: Entry) => !canBeTold(a, b);

  const [least] = singles.toSorted((a, b) => inAll(a) - inAll(b));
  const alone = least && !meetsTarget(least) ? (cheapestLike(least, cannotBeTold) ?? least) : least;
  const [together] = affordable
    .filter((each) => !isAlone(each) && (!least || inAll(each) < inAll(least)))
    .sort((a, b) => inAll(a) - inAll(b));
  const best = together ?? alone;
  const [top] = singles.toSorted(byAccuracy);
  const mostAccurate = top && (cheapestLike(top, areTied) ?? top);
  const overlapsBest = (option: Option) =>
    option !== best && meetsTarget(option) && costRange(option)[0]! <= costRange(best!)[1]!;
  return {
    best,
    /** The choice among single systems. */
    alone,
    cheapest: candidates[0],
    /** The most accurate system whose extraction alone fits the budget. */
    unchecked: priced
      .filter((each) => isAlone(each) && each.extraction! <= (budget ?? Infinity))
      .sort((a, b) => b.accuracy - a.accuracy)[0],
    /** Within the budget. Of those that show the same accuracy, the cheapest. */
    mostAccurate,
    /** The cheapest system whose accuracy cannot be told from that of the most accurate. */
    alike: mostAccurate && cheapestLike(mostAccurate, cannotBeTold),
    /** The next system, if other documents could well make it the cheaper. */
    close: best && meetsTarget(best) ? affordable.find(overlapsBest) : undefined,
  };
}
