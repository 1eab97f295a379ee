// What each threshold would let through, on each fold of documents. It does not depend on the
// target, so a run's scores are read once for any number of targets.
import { sortedTogether, type ConfidentDocument, type DocumentResult } from "../scoring";
import { addDocument, noSums, shareOf } from "../stats/clustered";
import { meanFigures } from "../leaderboard/scores/mean-figures";

export const FOLDS = 5;
const MAX_THRESHOLDS = 200;

/** What a person checks when a score is too low: that value, or its whole document. */
export const REVIEW_UNITS = ["value", "document"] as const;
export type ReviewUnit = (typeof REVIEW_UNITS)[number];

/** Its scores rise. */
type ScoredDocument = ConfidentDocument & Pick<DocumentResult, "cells">;

/** `weight` is how many such documents there are for each page of the buyer's. */
export type WeightedDocument = ScoredDocument & { weight: number };

/** What a threshold does with one document. The last two are 0 or 1, but in a mean of repeats. */
export interface Outcome {
  values: number;
  passed: number;
  right: number;
  whole: number;
  faultless: number;
}

const noTally = () => ({
  /** Correct values, of those that pass unreviewed. An omitted value passes, and is an error. */
  accuracy: noSums(),
  /** Values that pass, of all. */
  values: noSums(),
  /** Documents of which nothing is reviewed, of all. */
  documents: noSums(),
  /** Documents with no error, of those of which nothing is reviewed. */
  faultless: noSums(),
});
export type Tally = ReturnType<typeof noTally>;

/** Thresholds rise from 0, which lets everything through. Each has a tally for each fold. */
export type Ladder = { threshold: number; folds: Tally[] }[];

function countFrom(scores: Float64Array, threshold: number): number {
  let low = 0;
  let high = scores.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (scores[middle]! < threshold) low = middle + 1;
    else high = middle;
  }
  return scores.length - low;
}

/** A result stored by an earlier release has only its counts of cells to go by. */
function returnedOf({ returned, cells }: Pick<DocumentResult, "returned" | "cells">) {
  const omitted = Math.max(0, cells.expected - cells.predicted);
  return returned ?? { cells: cells.predicted, correct: cells.correct, scored: 0, omitted };
}

/** Of the values in answered documents, the share that is left out. No threshold can catch it. */
export function omittedShareOf(results: DocumentResult[], weights: number[]): number {
  const sums = noSums();
  results.forEach((result, at) => {
    const { cells, omitted } = returnedOf(result);
    if (cells) addDocument(sums, omitted, cells + omitted, weights[at]!);
  });
  return shareOf(sums) ?? 0;
}

/** A value with no score counts as 0. */
function lowestScore(document: ScoredDocument): number {
  const { cells, scored } = returnedOf(document);
  if (!document.scores || scored < cells) return 0;
  return Math.min(document.scores.correct[0] ?? 1, document.scores.faulty[0] ?? 1);
}

/** Anyone can see that an answer is missing or empty, so its document goes to a person. */
function isAnswered(document: Pick<DocumentResult, "status" | "returned" | "cells">) {
  const { cells, omitted } = returnedOf(document);
  return document.status === "scored" && (cells > 0 || !omitted);
}

export function outcomeOf(document: ScoredDocument, threshold: number, unit: ReviewUnit): Outcome {
  const { cells, correct, omitted } = returnedOf(document);
  const checked = { passed: 0, right: 0, whole: 0, faultless: 0 };
  if (!isAnswered(document)) return { ...checked, values: document.cells.expected };
  const values = cells + omitted;
  if (lowestScore(document) >= threshold)
    return {
      values,
      passed: values,
      right: correct,
      whole: 1,
      faultless: Number(correct === values),
    };
  if (unit === "document") return { ...checked, values };
  const right = document.scores ? countFrom(document.scores.correct, threshold) : 0;
  const wrong = document.scores ? countFrom(document.scores.faulty, threshold) : 0;
  return { ...checked, values, passed: right + wrong + omitted, right };
}

/** Evenly spaced ranks of the scores. They are picked without a look at which values are right. */
function thresholdsOf(documents: WeightedDocument[], unit: ReviewUnit): number[] {
  const scores =
    unit === "document"
      ? Float64Array.from(documents, lowestScore).sort()
      : sortedTogether(
          documents.flatMap(({ scores }) => (scores ? [scores.correct, scores.faulty] : [])),
        );
  const picked = Array.from(
    { length: MAX_THRESHOLDS },
    (_, at) => scores[Math.floor((at * scores.length) / MAX_THRESHOLDS)] ?? 0,
  );
  return [...new Set([0, ...picked])];
}

/** Documents are dealt to the folds in turn, so each fold has its share of each domain. */
export function rungOf(threshold: number, outcomes: Outcome[], weights: number[]): Ladder[number] {
  const folds = Array.from({ length: FOLDS }, noTally);
  outcomes.forEach(({ values, passed, right, whole, faultless }, at) => {
    const tally = folds[at % FOLDS]!;
    const weight = weights[at]!;
    addDocument(tally.accuracy, right, passed, weight);
    addDocument(tally.values, passed, values, weight);
    addDocument(tally.documents, whole, 1, weight);
    addDocument(tally.faultless, faultless, whole, weight);
  });
  return { threshold, folds };
}

/** The documents of repeats lie run after run, and each counts once, by its mean outcome. */
export function ladderOf(documents: WeightedDocument[], unit: ReviewUnit, runs = 1): Ladder {
  const size = documents.length / runs;
  const weights = documents.slice(0, size).map(({ weight }) => weight);
  return thresholdsOf(documents, unit).map((threshold) => {
    const outcomes = documents.map((document) => outcomeOf(document, threshold, unit));
    const meanAt = (at: number) =>
      meanFigures(Array.from({ length: runs }, (_, run) => outcomes[run * size + at]!));
    return rungOf(threshold, runs > 1 ? weights.map((_, at) => meanAt(at)) : outcomes, weights);
  });
}
