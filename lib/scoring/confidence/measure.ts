import { eachTie, poolOf, type ConfidentDocument, type Pool } from "./pool";

export interface ConfidenceFigures {
  /** The share of returned cells that have a score. */
  coverage: number;
  /** The area under the generalised risk-coverage curve. Lower is better. */
  augrc: number;
  /** Null without both a correct and a faulty scored cell. */
  auroc: number | null;
  brier: number;
  ece: number;
}

const BINS = 10;

/** One of ten equal ranges of score, of which the last is closed. */
export interface Bin {
  cells: number;
  correct: number;
  totalScore: number;
}

export function binsOf(pool: Pool): Bin[] {
  const bins = Array.from({ length: BINS }, () => ({ cells: 0, correct: 0, totalScore: 0 }));
  eachTie(pool, (score, correct, faulty) => {
    const bin = bins[Math.min(BINS - 1, Math.floor(score * BINS))]!;
    bin.cells += correct + faulty;
    bin.correct += correct;
    bin.totalScore += score * (correct + faulty);
  });
  return bins;
}

function augrcOf(pool: Pool): number {
  const ranked = { cells: 0, errors: 0, area: 0 };
  function addTie(correct: number, faulty: number): void {
    const size = correct + faulty;
    ranked.area += size * ranked.errors + (faulty * (size + 1)) / 2;
    ranked.cells += size;
    ranked.errors += faulty;
  }
  eachTie(pool, (score, correct, faulty) => score > 0 && addTie(correct, faulty));
  // All that is left ties at 0: cells with that score, cells with none, and omitted blanks.
  const faulty = pool.faulty.length + pool.unscored.faulty - ranked.errors;
  const correct = pool.correct.length + pool.unscored.correct - (ranked.cells - ranked.errors);
  addTie(correct + pool.blanks, faulty);
  return ranked.area / ranked.cells ** 2;
}

export function measurePool(pool: Pool): ConfidenceFigures | null {
  const scored = pool.correct.length + pool.faulty.length;
  if (!scored) return null;
  const sums = { correctAbove: 0, wins: 0, squares: 0 };
  eachTie(pool, (score, correct, faulty) => {
    sums.wins += faulty * (sums.correctAbove + correct / 2);
    sums.correctAbove += correct;
    sums.squares += correct * (1 - score) ** 2 + faulty * score ** 2;
  });
  const pairs = pool.correct.length * pool.faulty.length;
  const gaps = binsOf(pool).map(({ totalScore, correct }) => Math.abs(totalScore - correct));
  return {
    coverage: scored / (scored + pool.unscored.correct + pool.unscored.faulty),
    augrc: augrcOf(pool),
    auroc: pairs ? sums.wins / pairs : null,
    brier: sums.squares / scored,
    ece: gaps.reduce((total, gap) => total + gap) / scored,
  };
}

/** `summary.confidence`, from documents' results and scores. Null if no cell has a score. */
export const summarizeConfidence = (documents: ConfidentDocument[]) =>
  measurePool(poolOf(documents));
