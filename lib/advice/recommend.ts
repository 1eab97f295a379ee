import type { Entry } from "../leaderboard/rankings/entries";
import { areTied, knownCost, meetsTarget, type Option } from "./options";

const inCents = (option: Option) => Math.round(100 * knownCost(option));
const byAccuracy = (a: Option, b: Option) => b.entry.valueF1! - a.entry.valueF1!;

/** The priced ones first, each from the cheapest, and of equal costs the more accurate. */
export const byCost = (a: Option, b: Option) =>
  Number(a.total === null) - Number(b.total === null) ||
  inCents(a) - inCents(b) ||
  byAccuracy(a, b);

function costRange(option: Option): [number, number] {
  const [low, high] = option.reviewRange ?? [option.review, option.review];
  const fixed = knownCost(option) - option.review;
  return [fixed + low, fixed + high];
}

/**
 * Where people check everything, a worse system leaves them more to put right. Putting a value
 * right is taken to cost as much again as checking it.
 */
export const correctionsOf = (option: Option) =>
  meetsTarget(option) ? 0 : option.review * (1 - option.accuracy);

/** In cents. */
export const withCorrections = (option: Option) =>
  Math.round(100 * (knownCost(option) + correctionsOf(option)));

/**
 * Of options in order of cost, the one within the budget that costs least, corrections included.
 * Nobody pays more for accuracy that cannot be told from chance. Where no system has a price,
 * review alone decides.
 */
export function recommend(
  options: Option[],
  budget: number | null,
  canBeTold: (a: Entry, b: Entry) => boolean,
) {
  const priced = options.filter(({ total }) => total !== null);
  const candidates = priced.length ? priced : options;
  const affordable = candidates.filter((each) => knownCost(each) <= (budget ?? Infinity) + 1e-9);
  const cheapestLike = (option: Option, isLike: (a: Entry, b: Entry) => boolean) =>
    affordable.find((each) => inCents(each) < inCents(option) && isLike(each.entry, option.entry));
  const cannotBeTold = (a: Entry, b: Entry) => !canBeTold(a, b);

  const [least] = affordable.toSorted((a, b) => withCorrections(a) - withCorrections(b));
  const best = least && !meetsTarget(least) ? (cheapestLike(least, cannotBeTold) ?? least) : least;
  const [top] = affordable.toSorted(byAccuracy);
  const mostAccurate = top && (cheapestLike(top, areTied) ?? top);
  const overlapsBest = (option: Option) =>
    option !== best && meetsTarget(option) && costRange(option)[0] <= costRange(best!)[1];
  return {
    best,
    cheapest: candidates[0],
    /** The most accurate system whose extraction alone fits the budget. */
    unchecked: priced
      .filter(({ extraction }) => extraction! <= (budget ?? Infinity))
      .sort((a, b) => b.accuracy - a.accuracy)[0],
    /** Within the budget. Of those that show the same accuracy, the cheapest. */
    mostAccurate,
    /** The cheapest system whose accuracy cannot be told from that of the most accurate. */
    alike: mostAccurate && cheapestLike(mostAccurate, cannotBeTold),
    /** The next system, if other documents could well make it the cheaper. */
    close: best && meetsTarget(best) ? affordable.find(overlapsBest) : undefined,
  };
}
