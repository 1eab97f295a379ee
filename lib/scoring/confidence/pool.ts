import type { DocumentResult } from "../figures";
import type { CellScores } from "../types";

export type ConfidentDocument = Pick<DocumentResult, "status" | "returned"> & {
  scores?: Pick<CellScores, "correct" | "faulty">;
};

/** The returned cells of many documents. Scores rise. */
export interface Pool {
  correct: Float64Array;
  faulty: Float64Array;
  unscored: { correct: number; faulty: number };
  /** Blank gold cells that were left out. */
  blanks: number;
}

export function sortedTogether(parts: Float64Array[]): Float64Array {
  const all = new Float64Array(parts.reduce((total, part) => total + part.length, 0));
  let start = 0;
  for (const part of parts) {
    all.set(part, start);
    start += part.length;
  }
  return all.sort();
}

/** Pools the documents that are scored and on time. Their order changes nothing. */
export function poolOf(documents: ConfidentDocument[]): Pool {
  const counted = documents.filter(({ status }) => status === "scored");
  const total = (name: "cells" | "correct" | "blanks") =>
    counted.reduce((sum, { returned }) => sum + (returned?.[name] ?? 0), 0);
  const scores = counted.flatMap((document) => document.scores ?? []);
  const correct = sortedTogether(scores.map((each) => each.correct));
  const faulty = sortedTogether(scores.map((each) => each.faulty));
  return {
    correct,
    faulty,
    unscored: {
      correct: total("correct") - correct.length,
      faulty: total("cells") - total("correct") - faulty.length,
    },
    blanks: total("blanks"),
  };
}

/** Visits each score that a cell has, from the highest, with its numbers of cells. */
export function eachTie(
  { correct, faulty }: Pool,
  visit: (score: number, correct: number, faulty: number) => void,
): void {
  let correctLeft = correct.length;
  let faultyLeft = faulty.length;
  while (correctLeft || faultyLeft) {
    const score = Math.max(
      correctLeft ? correct[correctLeft - 1]! : 0,
      faultyLeft ? faulty[faultyLeft - 1]! : 0,
    );
    const correctBefore = correctLeft;
    const faultyBefore = faultyLeft;
    while (correctLeft && correct[correctLeft - 1] === score) correctLeft--;
    while (faultyLeft && faulty[faultyLeft - 1] === score) faultyLeft--;
    visit(score, correctBefore - correctLeft, faultyBefore - faultyLeft);
  }
}
