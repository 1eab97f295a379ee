import { inPoints } from "../display";
import { MIN_DOCUMENTS_TO_TELL, type Range } from "../stats/sample";
import { costDoubt, pricePerPage, type Entry } from "../leaderboard/rankings/entries";
import type { ChoiceQuery } from "./query";
import { passes, reaches, reviewEverything, type Plan } from "./plan";
import type { Workload } from "./workload";

/** One system, used as its plan says, with its dollars a month. */
export interface Option {
  entry: Entry;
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
  total: number | null;
  /** The 95% interval of the cost of review. */
  reviewRange: Range | null;
}

export const unitCostOf = ({ review, valueCost, documentCost }: ChoiceQuery) =>
  review === "value" ? valueCost : documentCost;

/** With only its accuracy to go by, a system passes everything or nothing. */
export function planFromAccuracy(entry: Entry, workload: Workload, query: ChoiceQuery): Plan {
  const all = query.review === "value" ? workload.valuesPerPage : workload.documentsPerPage;
  if ((entry.documents ?? Infinity) < MIN_DOCUMENTS_TO_TELL)
    return reviewEverything("too few documents", all);
  if (!reaches(entry.valueF1, query.target)) return reviewEverything("cannot be met", all);
  const plan = reviewEverything("everything", 0);
  return { ...plan, valueShare: 1, documentShare: 1, accuracy: entry.valueF1 };
}

export function optionOf(
  entry: Entry,
  plan: Plan,
  basis: Option["basis"],
  query: ChoiceQuery,
  accuracy = entry.valueF1!,
): Option {
  const { volume } = query;
  const unitCost = unitCostOf(query);
  const extraction = costDoubt(entry) ? null : pricePerPage(entry) * volume;
  // A run's own cost is what it paid, scores and all. A reported one leaves them out.
  const paysExtra = plan.outcome === "threshold" && entry.costReported;
  const confidence = paysExtra ? (entry.reported?.confidenceCostPerPage ?? 0) * volume : 0;
  const reviewed = Math.round(plan.reviewed * volume);
  const review = reviewed * unitCost;
  return {
    entry,
    plan,
    basis,
    accuracy,
    extraction,
    confidence,
    reviewed,
    review,
    total: extraction === null ? null : extraction + confidence + review,
    reviewRange:
      plan.reviewedRange && (plan.reviewedRange.map((each) => each * volume * unitCost) as Range),
  };
}

/** What is known of its cost: without a price, only the review. */
export const knownCost = ({ total, review }: Option) => total ?? review;

export const meetsTarget = ({ plan }: Option) => passes(plan);

/** Nobody should pay more for a lead that is too small for the board to show. */
export const areTied = (a: Entry, b: Entry) => inPoints(a.valueF1!) === inPoints(b.valueF1!);
