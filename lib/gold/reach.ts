// How far open questions could move the scores. Each run's counts of cells are moved as a decision
// would move them, which takes no scoring.
import { entriesOf } from "../json/path";
import { sameJson, type Json } from "../json/value";
import { f1Of, type Counts, type RulebookName } from "../scoring";
import { isAboutRecord, type Candidate, type Dispute } from "./dispute";
import { countLeaves } from "./leaves";
import type { Reach } from "./question";

type Cells = Counts["cells"];

/** A way in which a question could end. */
interface Outcome {
  /** By run, the change in its correct cells. */
  correct: number[];
  expected: number;
}

/** The unified rules count a blank as a cell. */
function unifiedCells(value: Json): number {
  if (typeof value !== "object" || value === null) return 1;
  return entriesOf(value).reduce((sum, [, child]) => sum + unifiedCells(child), 0);
}

/** How many cells each of a dispute's candidates has. */
export function cellsOf(dispute: Dispute, rulebook: RulebookName): number[] {
  return dispute.candidates.map(({ value }) => {
    const isAbsent = value === null && isAboutRecord(dispute);
    return rulebook === "unified" && !isAbsent ? unifiedCells(value) : countLeaves(value);
  });
}

export interface Stake {
  dispute: Dispute;
  /** By run, the candidate that it gives. */
  camps: number[];
  /** The candidates that count as right beside the ground truth. */
  tied: Candidate[];
}

function outcomesOf({ dispute, camps, tied }: Stake, rulebook: RulebookName): Outcome[] {
  const { candidates, gold } = dispute;
  const cells = cellsOf(dispute, rulebook);
  const standing = candidates.findIndex(({ value }) => sameJson(value, gold));
  const isCredited = (camp: number) => camp === standing || tied.includes(candidates[camp]!);
  const outcome = (right: number | null, size: number) => ({
    correct: camps.map(
      (camp) => (Number(camp === right) - Number(isCredited(camp))) * (cells[camp] ?? 0),
    ),
    expected: size - cells[standing]!,
  });

  const outcomes = cells.map((size, right) => outcome(right, size));
  // A value may be one that no system gives.
  if (!isAboutRecord(dispute)) outcomes.push(outcome(null, Math.max(1, cells[standing]!)));
  return outcomes;
}

function f1After(cells: Cells, correct: number, expected: number): number {
  // A record and the cells inside it may both have moved the same counts.
  const size = Math.max(0, cells.expected + expected);
  const hits = Math.max(0, Math.min(cells.correct + correct, size, cells.predicted));
  return f1Of({ ...cells, expected: size, correct: hits });
}

/**
 * Each run's F1 if every question ends as suits `signs` best. A sign is 1 for a run that is to
 * gain, and -1 for one that is to lose. F1 is a ratio, so each question is judged by its slope at
 * the scores that the last round reached.
 */
function extremeOf(counts: Cells[], questions: Outcome[][], signs: [run: number, sign: number][]) {
  let scores = signs.map(([run]) => f1Of(counts[run]!));
  for (let round = 0; round < 2; round++) {
    const slopes = scores;
    const gainOf = ({ correct, expected }: Outcome) =>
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
      return f1After(counts[run]!, correct, expected);
    });
  }
  return signs.reduce((sum, [run, sign], at) => sum + sign * (scores[at]! - f1Of(counts[run]!)), 0);
}

/** Like questions are added up, since they all end the same way at an extreme. */
function pooled(questions: Outcome[][]): Outcome[][] {
  const alike = new Map<string, { outcomes: Outcome[]; count: number }>();
  for (const outcomes of questions) {
    const key = JSON.stringify(outcomes);
    alike.set(key, { outcomes, count: (alike.get(key)?.count ?? 0) + 1 });
  }
  return [...alike.values()].map(({ outcomes, count }) =>
    outcomes.map(({ correct, expected }) => ({
      correct: correct.map((each) => count * each),
      expected: count * expected,
    })),
  );
}

/** `counts` is null for a run that gave no answer, and so scores zero whatever is decided. */
export function reachOf(counts: (Cells | null)[], stakes: Stake[], rulebook: RulebookName): Reach {
  const questions = pooled(stakes.map((stake) => outcomesOf(stake, rulebook)));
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
