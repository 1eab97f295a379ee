import { shareInterval, shareOf, totalOf } from "../stats/clustered";
import { MIN_DOCUMENTS_TO_TELL, sum, type Range } from "../stats/sample";
import { FOLDS, type Ladder, type ReviewUnit, type Tally } from "./ladder";

export const OUTCOMES = [
  "everything",
  "threshold",
  "checking pays",
  "cannot be met",
  "too few documents",
  "sample unchecked",
] as const;

/** How a system would be used. If it cannot be shown to reach a target, nothing passes. */
export interface Plan {
  outcome: (typeof OUTCOMES)[number];
  /** Values with at least this score pass. */
  threshold: number | null;
  valueShare: number;
  documentShare: number;
  /** Of the documents that pass whole, the share with no wrong or omitted value. */
  faultlessShare: number | null;
  /** Of what passes, or would have, on documents that had no part in choosing the threshold. */
  accuracy: number | null;
  interval: Range | null;
  /** The values or documents that a person checks, for each page, and its 95% interval. */
  reviewed: number;
  reviewedRange: Range | null;
  /** For each page: the values that nobody checks, and the mistakes that people put right. */
  passed: number;
  corrected: number;
  /** The 95% interval of those, where people check everything and so nothing else is in doubt. */
  correctedRange?: Range;
}

/** What a plan is chosen for. The costs are dollars for one of each. */
export interface Aim {
  unit: ReviewUnit;
  target: number | null;
  reviewCost: number;
  correctionCost: number;
  errorCost: number;
  /** The most that a page may cost, errors aside. */
  budget: number;
  /** Nobody has yet checked the sample of values that the ground truth only takes for right. */
  isSampleUnchecked?: boolean;
}

/** A system, or a combination, with what it charges for a page. */
export interface Candidate {
  ladder: Ladder;
  price: number;
}

type Work = Pick<Plan, "reviewed" | "passed" | "corrected" | "accuracy">;

export const passes = ({ outcome }: Plan) => outcome === "everything" || outcome === "threshold";

/** Weighted sums may fall a hair short of a target that they equal. */
export const reaches = (accuracy: number | null | undefined, target: number | null) =>
  (accuracy ?? 0) >= (target ?? 0) - 1e-9;

/** The errors that get through, for each page. */
export const errorsOf = ({ passed, accuracy }: Work) => passed * (1 - (accuracy ?? 1));

/** For a page, of the checking, the corrections and the errors. */
export const costOf = (work: Work, aim: Aim) =>
  work.reviewed * aim.reviewCost +
  work.corrected * aim.correctionCost +
  errorsOf(work) * aim.errorCost;

/** The first of those that cost least. Any that fits the budget comes before all that do not. */
export function cheapestOf<T extends { work: Work; price: number }>(ways: T[], aim: Aim): T {
  const costed = ways.map((way) => {
    const isOver = way.price + way.work.reviewed * aim.reviewCost > aim.budget + 1e-12;
    return { way, isOver, total: way.price + costOf(way.work, aim) };
  });
  const fitting = costed.filter(({ isOver }) => !isOver);
  return (fitting.length ? fitting : costed).reduce((least, each) =>
    each.total < least.total - 1e-12 ? each : least,
  ).way;
}

export const reviewEverything = (
  outcome: Plan["outcome"],
  work: Pick<Plan, "reviewed" | "corrected" | "correctedRange">,
): Plan => ({
  outcome,
  threshold: null,
  valueShare: 0,
  documentShare: 0,
  faultlessShare: null,
  accuracy: null,
  interval: null,
  reviewedRange: null,
  passed: 0,
  ...work,
});

const sumOf = (tallies: Tally[], name: keyof Tally) => totalOf(tallies.map((each) => each[name]));

const unitsOf = (tallies: Tally[], unit: ReviewUnit) =>
  sumOf(tallies, unit === "value" ? "values" : "documents");

/** The values that a system gets wrong or does not give, from its tallies with no threshold. */
const faultsIn = (unfiltered: Tally[]) =>
  sum(unfiltered.map(({ values, accuracy }) => values.whole - accuracy.part));

/** `scale` makes a whole page of some of the folds. */
function workOf(tallies: Tally[], faults: number, unit: ReviewUnit, scale = 1): Work {
  const accuracy = sumOf(tallies, "accuracy");
  const units = unitsOf(tallies, unit);
  return {
    reviewed: scale * (units.whole - units.part),
    passed: scale * accuracy.whole,
    corrected: scale * Math.max(0, faults - (accuracy.whole - accuracy.part)),
    accuracy: shareOf(accuracy),
  };
}

function measure(tallies: Tally[], faults: number, unit: ReviewUnit) {
  const units = unitsOf(tallies, unit);
  const passing = shareInterval(units);
  const reviewedAt = (share: number) => units.whole * (1 - share);
  return {
    ...workOf(tallies, faults, unit),
    valueShare: shareOf(sumOf(tallies, "values")) ?? 0,
    documentShare: shareOf(sumOf(tallies, "documents")) ?? 0,
    faultlessShare: shareOf(sumOf(tallies, "faultless")),
    interval: shareInterval(sumOf(tallies, "accuracy")),
    reviewedRange: passing && ([reviewedAt(passing[1]), reviewedAt(passing[0])] as Range),
  };
}

function withNothingPassing({ values, documents }: Tally): Tally {
  const none = { part: 0, partSquares: 0, products: 0 };
  const empty = totalOf([]);
  return {
    accuracy: empty,
    values: { ...values, ...none },
    documents: { ...documents, ...none },
    faultless: empty,
  };
}

/**
 * The candidate and the threshold that cost least on the folds but `heldOut`. A threshold's whole
 * interval must reach the target: one that only just reached it there would miss it on half of all
 * other sets of documents. The threshold is null where people should check everything.
 */
function chooseCheapest<T extends Candidate>(candidates: T[], aim: Aim, heldOut?: number) {
  const others = (folds: Tally[]) => folds.filter((_, fold) => fold !== heldOut);
  const isSafe = ({ folds }: Ladder[number]) =>
    aim.target === null ||
    reaches(shareInterval(sumOf(others(folds), "accuracy"))?.[0], aim.target);
  const ways = candidates.flatMap((candidate) => {
    const unfiltered = candidate.ladder[0]!.folds;
    const faults = faultsIn(others(unfiltered));
    const scale =
      sumOf(unfiltered, "values").whole / (sumOf(others(unfiltered), "values").whole || 1);
    const nothing = { threshold: null, folds: unfiltered.map(withNothingPassing) };
    const { ladder } = candidate;
    // While errors cost nothing, no higher threshold can be cheaper than the first safe one.
    const safe = aim.errorCost ? ladder.filter(isSafe) : [ladder.find(isSafe) ?? []].flat();
    return [...safe, nothing].map((rung) => ({
      ...rung,
      candidate,
      price: candidate.price,
      work: workOf(others(rung.folds), faults, aim.unit, scale),
    }));
  });
  return cheapestOf(ways, aim);
}

/** The candidate that is most often right at its highest threshold, on the folds but `heldOut`. */
export function chooseSurest<T extends Candidate>(candidates: T[], _: Aim, heldOut?: number) {
  const ways = candidates.map((candidate) => {
    const rung = candidate.ladder.at(-1)!;
    const others = rung.folds.filter((_, fold) => fold !== heldOut);
    return { ...rung, candidate, accuracy: shareOf(sumOf(others, "accuracy")) ?? 0 };
  });
  return ways.reduce((best, each) => (each.accuracy > best.accuracy + 1e-12 ? each : best));
}

type Choose<T> = (
  candidates: T[],
  aim: Aim,
  heldOut?: number,
) => { candidate: T; threshold: number | null; folds: Tally[] };

const hasTooFew = (ladder: Ladder) =>
  sumOf(ladder[0]!.folds, "documents").documents < MIN_DOCUMENTS_TO_TELL;

/**
 * Chooses among candidates and their thresholds on all documents. The best of many looks better
 * than it is, so the figures come from each fold under the choice that the other folds make.
 * Undefined unless something can pass, and that holds up.
 */
export function heldOutPlan<T extends Candidate>(
  candidates: T[],
  aim: Aim,
  choose: Choose<T> = chooseCheapest,
) {
  if (!candidates.length || hasTooFew(candidates[0]!.ladder)) return undefined;
  const { candidate, threshold, folds: chosen } = choose(candidates, aim);
  if (threshold === null) return undefined;

  const folds = Array.from({ length: FOLDS }, (_, fold) => {
    const picked = choose(candidates, aim, fold);
    const tally = picked.folds[fold]!;
    const faults = faultsIn([picked.candidate.ladder[0]!.folds[fold]!]);
    return { tally, faults, paid: picked.candidate.price * tally.values.whole };
  });
  const tallies = folds.map(({ tally }) => tally);
  const reached = measure(tallies, sum(folds.map(({ faults }) => faults)), aim.unit);
  if (!reached.interval || !reaches(reached.accuracy, aim.target)) return undefined;
  const rule = threshold
    ? { outcome: "threshold" as const, threshold }
    : { outcome: "everything" as const, threshold: null };
  return {
    candidate,
    plan: { ...reached, ...rule } satisfies Plan,
    /** The choice itself, on the documents that made it. */
    flattered: { ...measure(chosen, faultsIn(candidate.ladder[0]!.folds), aim.unit), ...rule },
    /** For a page, of the candidates that the folds were judged under. */
    price: sum(folds.map(({ paid }) => paid)) / sumOf(tallies, "values").whole,
  };
}

/** Of all values, with no threshold. */
export const wholeAccuracyOf = (ladder: Ladder) =>
  shareOf(sumOf(ladder[0]!.folds, "accuracy")) ?? 0;

/** The most that any threshold reaches, even on the documents that it is chosen on. */
export const bestAccuracyOf = (ladder: Ladder) =>
  Math.max(...ladder.map(({ folds }) => shareOf(sumOf(folds, "accuracy")) ?? 0));

/** The cheapest of checking nothing, checking what lies under a threshold, and checking all. */
export function planFor(candidate: Candidate, aim: Aim): Plan {
  const { ladder, price } = candidate;
  const unfiltered = ladder[0]!.folds;
  const corrected = faultsIn(unfiltered);
  const whole = measure(unfiltered, corrected, aim.unit);
  const correctedAt = (accuracy: number) => corrected + whole.passed * (whole.accuracy! - accuracy);
  const correctedRange = whole.interval?.map(correctedAt).reverse() as Range | undefined;
  const all = { reviewed: unitsOf(unfiltered, aim.unit).whole, corrected, correctedRange };
  if (hasTooFew(ladder)) return reviewEverything("too few documents", all);
  if (aim.isSampleUnchecked) return reviewEverything("sample unchecked", all);

  const plans: Plan[] = [];
  // Nothing is chosen here, so nothing is flattered.
  if (reaches(whole.accuracy, aim.target))
    plans.push({ ...whole, outcome: "everything", threshold: null, reviewedRange: null });
  // While errors cost nothing, no threshold can be cheaper than none.
  const heldOut = plans.length && !aim.errorCost ? undefined : heldOutPlan([candidate], aim)?.plan;
  if (heldOut?.outcome === "threshold") plans.push(heldOut);

  const seemsPossible = reaches(bestAccuracyOf(ladder), aim.target);
  if (!plans.length)
    return reviewEverything(seemsPossible ? "too few documents" : "cannot be met", all);
  plans.push(reviewEverything("checking pays", all));
  const ways = plans.map((work) => ({ work, price }));
  return cheapestOf(ways, aim).work;
}
