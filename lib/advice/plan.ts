import { shareInterval, shareOf, totalOf } from "../stats/clustered";
import { MIN_DOCUMENTS_TO_TELL, type Range } from "../stats/sample";
import { FOLDS, type Ladder, type ReviewUnit, type Tally } from "./ladder";

export const OUTCOMES = ["everything", "threshold", "cannot be met", "too few documents"] as const;

/** How a system would be used to reach a target. If it cannot be shown to, nothing passes. */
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
}

export const passes = ({ outcome }: Plan) => outcome === "everything" || outcome === "threshold";

/** Weighted sums may fall a hair short of a target that they equal. */
export const reaches = (accuracy: number | null | undefined, target: number) =>
  (accuracy ?? 0) >= target - 1e-9;

export const reviewEverything = (outcome: Plan["outcome"], reviewed: number): Plan => ({
  outcome,
  threshold: null,
  valueShare: 0,
  documentShare: 0,
  faultlessShare: null,
  accuracy: null,
  interval: null,
  reviewed,
  reviewedRange: null,
});

const sumOf = (tallies: Tally[], name: keyof Tally) => totalOf(tallies.map((each) => each[name]));

function measure(tallies: Tally[], unit: ReviewUnit) {
  const accuracy = sumOf(tallies, "accuracy");
  const units = sumOf(tallies, unit === "value" ? "values" : "documents");
  const passing = shareInterval(units);
  const reviewedAt = (share: number) => units.whole * (1 - share);
  return {
    valueShare: shareOf(sumOf(tallies, "values")) ?? 0,
    documentShare: shareOf(sumOf(tallies, "documents")) ?? 0,
    faultlessShare: shareOf(sumOf(tallies, "faultless")),
    accuracy: shareOf(accuracy),
    interval: shareInterval(accuracy),
    reviewed: units.whole - units.part,
    reviewedRange: passing && ([reviewedAt(passing[1]), reviewedAt(passing[0])] as Range),
  };
}

/**
 * The lowest threshold whose whole interval reaches the target on the folds but `heldOut`. One that
 * only just reached it there would miss it on half of all other sets of documents.
 */
function choose(ladder: Ladder, target: number, heldOut?: number) {
  return ladder.find(({ folds }) => {
    const others = folds.filter((_, fold) => fold !== heldOut);
    return reaches(shareInterval(sumOf(others, "accuracy"))?.[0], target);
  });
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

/** Of all values, with no threshold. */
export const wholeAccuracyOf = (ladder: Ladder) =>
  shareOf(sumOf(ladder[0]!.folds, "accuracy")) ?? 0;

/** The most that any threshold reaches, even on the documents that it is chosen on. */
export const bestAccuracyOf = (ladder: Ladder) =>
  Math.max(...ladder.map(({ folds }) => shareOf(sumOf(folds, "accuracy")) ?? 0));

/** The threshold is chosen on all documents. Its figures come from each fold under the others'. */
export function planFor(ladder: Ladder, target: number, unit: ReviewUnit): Plan {
  const unfiltered = ladder[0]!.folds;
  const all = sumOf(unfiltered, unit === "value" ? "values" : "documents").whole;
  if (sumOf(unfiltered, "documents").documents < MIN_DOCUMENTS_TO_TELL)
    return reviewEverything("too few documents", all);

  // Nothing is chosen here, so nothing is flattered.
  const whole = measure(unfiltered, unit);
  if (reaches(whole.accuracy, target))
    return { ...whole, outcome: "everything", threshold: null, reviewedRange: null };

  const chosen = choose(ladder, target);
  const heldOut = Array.from(
    { length: FOLDS },
    (_, fold) => choose(ladder, target, fold)?.folds[fold] ?? withNothingPassing(unfiltered[fold]!),
  );
  const reached = measure(heldOut, unit);
  if (chosen && reached.interval && reaches(reached.accuracy, target))
    return { ...reached, outcome: "threshold", threshold: chosen.threshold };

  const seemsPossible = reaches(bestAccuracyOf(ladder), target);
  return reviewEverything(seemsPossible ? "too few documents" : "cannot be met", all);
}
