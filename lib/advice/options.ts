import { inPoints } from "../display";
import { MIN_DOCUMENTS_TO_TELL, sum, type Range } from "../stats/sample";
import { costDoubt, pricePerPage, type Entry } from "../leaderboard/rankings/entries";
import { aimOf, type Needs } from "./needs";
import { cheapestOf, errorsOf, passes, reaches, reviewEverything, type Plan } from "./plan";
import type { Workload } from "./workload";

/** One system or combination, used as its plan says, with its dollars a month. */
export interface Option {
  entry: Entry;
  /** The runs that it combines, if it is a combination. */
  combines?: string[];
  /** It is the best of many that were tried, judged on documents that did not choose it. */
  isHeldOut?: boolean;
  plan: Plan;
  /** Whether the plan comes from its documents, or only from its overall accuracy. */
  basis: "documents" | "overall accuracy";
  /** The share of values that its answers leave out, where that is known. */
  omittedShare?: number;
  /** The most that any threshold reaches, where that is known. */
  bestAccuracy?: number;
  /** The share of all its values that are right, with nothing checked. */
  accuracy: number;
  /** Null where it states no usable price. */
  extraction: number | null;
  /** What it charges for confidence on top, where the plan needs that. */
  confidence: number;
  /** The values or documents that people check in a month. */
  reviewed: number;
  review: number;
  /** The 95% interval of the cost of review. */
  reviewRange: Range | null;
  /** Putting right what people find. Only a business case has it in the total. */
  corrections: number;
  /** What counts in the choice, though it stands apart from the total. */
  apart: number;
  /** How many errors get through in a month, and what they cost. */
  mistakes: number;
  errors: number;
  total: number | null;
  /** Of what is known of its cost, from the ends of its parts' intervals. */
  range: Range | null;
}

/** For a page. Zero where it states no usable price. */
export const priceOf = (entry: Entry) => (costDoubt(entry) ? 0 : pricePerPage(entry));

/** With only its accuracy to go by, a system passes everything or nothing. */
export function planFromAccuracy(entry: Entry, workload: Workload, needs: Needs): Plan {
  const { valuesPerPage, documentsPerPage } = workload;
  const all = {
    reviewed: needs.review === "value" ? valuesPerPage : documentsPerPage,
    corrected: valuesPerPage * (1 - entry.valueF1!),
  };
  if ((entry.documents ?? Infinity) < MIN_DOCUMENTS_TO_TELL)
    return reviewEverything("too few documents", all);
  if (!reaches(entry.valueF1, needs.target)) return reviewEverything("cannot be met", all);
  const unchecked: Plan = {
    ...reviewEverything("everything", { reviewed: 0, corrected: 0 }),
    valueShare: 1,
    documentShare: 1,
    accuracy: entry.valueF1,
    passed: valuesPerPage,
  };
  const plans = [unchecked, reviewEverything("checking pays", all)];
  const ways = plans.map((work) => ({ work, price: priceOf(entry) }));
  return cheapestOf(ways, aimOf(needs)).work;
}

export function optionOf(
  entry: Entry,
  plan: Plan,
  basis: Option["basis"],
  needs: Needs,
  accuracy = entry.valueF1!,
): Option {
  const { volume, reviewCost, isBusinessCase } = needs;
  const errorCost = needs.errorCost ?? 0;
  const extraction = costDoubt(entry) ? null : pricePerPage(entry) * volume;
  // A run's own cost is what it paid, scores and all. A reported one leaves them out.
  const paysExtra = plan.outcome === "threshold" && entry.costReported;
  const confidence = paysExtra ? (entry.reported?.confidenceCostPerPage ?? 0) * volume : 0;
  const reviewed = Math.round(plan.reviewed * volume);
  const review = reviewed * reviewCost;
  const reviewRange =
    plan.reviewedRange && (plan.reviewedRange.map((each) => each * volume * reviewCost) as Range);
  const corrections = isBusinessCase
    ? Math.round(plan.corrected * volume) * needs.correctionCost
    : 0;
  const mistakes = Math.round(errorsOf(plan) * volume);
  const errors = mistakes * errorCost;

  const price = (extraction ?? 0) + confidence;
  const errorsAt = (share: number) => plan.passed * (1 - share) * volume * errorCost;
  const correctionsAt = (each: number) => each * volume * needs.correctionCost;
  const parts = [
    reviewRange ?? [review, review],
    (isBusinessCase && plan.correctedRange?.map(correctionsAt)) || [corrections, corrections],
    plan.interval?.map(errorsAt).reverse() ?? [errors, errors],
  ];
  const range = [0, 1].map((end) => price + sum(parts.map((part) => part[end]!))) as Range;
  return {
    entry,
    plan,
    basis,
    accuracy,
    extraction,
    confidence,
    reviewed,
    review,
    reviewRange,
    corrections,
    // Where people check everything, a worse system leaves them more to put right.
    apart: isBusinessCase || passes(plan) ? 0 : review * (1 - accuracy),
    mistakes,
    errors,
    total: extraction === null ? null : price + review + corrections + errors,
    range: range[1] - range[0] >= 0.01 ? range : null,
  };
}

/** What a budget is for. */
export const spendingOf = ({ extraction, confidence, review }: Option) =>
  (extraction ?? 0) + confidence + review;

export const fitsBudget = (option: Option, budget: number | null) =>
  spendingOf(option) <= (budget ?? Infinity) + 1e-9;

/** What is known of its cost: without a price, all the rest. */
export const knownCost = (option: Option) =>
  option.total ?? option.review + option.corrections + option.errors;

export const meetsTarget = ({ plan }: Option) => passes(plan);

/** Nobody should pay more for a lead that is too small for the board to show. */
export const areTied = (a: Entry, b: Entry) => inPoints(a.valueF1!) === inPoints(b.valueF1!);
