// The furthest that open questions could move the scores, were all answered one way.
import { f1Of } from "../scoring";
import type { Cells, Move, Reach, Stake } from "./question";

/** A run's cells once decisions have changed how many are correct, and how many are expected. */
export function moved(cells: Cells, correct: number, expected: number): Cells {
  // A record and the cells inside it may both have moved the same counts.
  const size = Math.max(0, cells.expected + expected);
  const hits = Math.max(0, Math.min(cells.correct + correct, size, cells.predicted));
  return { ...cells, expected: size, correct: hits };
}

/**
 * Each run's F1 if every question ends as suits `signs` best. A sign is 1 for a run that is to
 * gain, and -1 for one that is to lose. F1 is a ratio, so each question is judged by its slope at
 * the scores that the last round reached.
 */
function extremeOf(counts: Cells[], questions: Move[][], signs: [run: number, sign: number][]) {
  let scores = signs.map(([run]) => f1Of(counts[run]!));
  for (let round = 0; round < 2; round++) {
    const slopes = scores;
    const gainOf = ({ correct, expected }: Move) =>
      signs.reduce((sum, [run, sign], at) => {
        const size = counts[run]!.expected + counts[run]!.predicted || 1;
        return sum + (sign * (2 * correct[run]! - slopes[at]! * expected)) / size;
      }, 0);
    const chosen = questions.flatMap((outcomes) => {
      const best = outcomes.reduce((a, b) => (gainOf(b) > gainOf(a) ? b : a));
      return gainOf(best) > 0 ? best : [];
    });

    const expected = chosen.reduce((sum, each) => sum + each.expected, 0);
    scores = signs.map(([run]) => {
      const correct = chosen.reduce((sum, each) => sum + each.correct[run]!, 0);
      return f1Of(moved(counts[run]!, correct, expected));
    });
  }
  return signs.reduce((sum, [run, sign], at) => sum + sign * (scores[at]! - f1Of(counts[run]!)), 0);
}

/** `counts` is null for a run that gave no answer, and so scores zero whatever is decided. */
export function reachOf(counts: (Cells | null)[], stakes: Stake[]): Reach {
  // Like questions all end the same way at an extreme.
  const questions = stakes.map(({ outcomes, count }) =>
    outcomes.map(({ correct, expected }) => ({
      correct: correct.map((each) => count * each),
      expected: count * expected,
    })),
  );
  const most = (...signs: [number, number][]) => {
    const answering = signs.filter(([run]) => counts[run]);
    return Math.max(0, extremeOf(counts as Cells[], questions, answering));
  };
  return {
    down: counts.map((_, run) => most([run, -1])),
    up: counts.map((_, run) => most([run, 1])),
    swing: counts.map((_, a) => counts.map((_, b) => (a === b ? 0 : most([a, 1], [b, -1])))),
  };
}
