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
 * Of options in order of cost, the cheapest within the budget. If none of those lets anything pass,
 * people check all that any returns, and so the most accurate, which leaves them least to correct.
 * Where no system has a price, review alone decides.
 */
export function recommend(
  options: Option[],
  budget: number | null,
  canBeTold: (a: Entry, b: Entry) => boolean,
) {
  const priced = options.filter(({ total }) => total !== null);
  const candidates = priced.length ? priced : options;
  const affordable = candidates.filter((each) => knownCost(each) <= (budget ?? Infinity) + 1e-9);
  const topOf = (among: Option[]) => among.toSorted(byAccuracy)[0];
  const top = topOf(affordable);
  const best = affordable.some(meetsTarget)
    ? affordable[0]
    : affordable.find(({ entry }) => areTied(entry, top!.entry));

  const mostAccurate = topOf(candidates);
  const isCheaper = (option: Option) => inCents(option) < inCents(mostAccurate!);
  const overlapsBest = (option: Option) =>
    option !== best && meetsTarget(option) && costRange(option)[0] <= costRange(best!)[1];
  return {
    best,
    cheapest: candidates[0],
    mostAccurate,
    /** The cheapest system whose accuracy cannot be told from that of the most accurate. */
    alike: candidates.find(
      (each) => isCheaper(each) && !canBeTold(each.entry, mostAccurate!.entry),
    ),
    /** The next system, if other documents could well make it the cheaper. */
    close: best && meetsTarget(best) ? affordable.find(overlapsBest) : undefined,
  };
}

export type Recommendation = ReturnType<typeof recommend>;
