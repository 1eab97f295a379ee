// What the runs stand to gain or lose by a question, in counts of cells. That takes no scoring.
import { entriesOf, formatPath } from "../json/path";
import { sameJson, type Json } from "../json/value";
import type { RulebookName } from "../scoring";
import { sum } from "../stats/sample";
import { isAboutRecord, type Candidate, type Dispute } from "./dispute";
import type { GoldEdit } from "./editing/types";
import { countLeaves } from "./leaves";
import type { Outcome, Stake } from "./question";

/** The odds of a value that no system gives. Each vote for a value multiplies its odds by e. */
const ODDS_OF_ANOTHER = 0.3;

export interface Sides {
  dispute: Dispute;
  /** By run, the candidate that it gives. -1 if it has no say. */
  camps: number[];
  /** The candidates that count as right beside the ground truth. */
  tied: Candidate[];
}

/** The unified rules count a blank as a cell. */
function unifiedCells(value: Json): number {
  if (typeof value !== "object" || value === null) return 1;
  return sum(entriesOf(value).map(([, child]) => unifiedCells(child)));
}

/** How many cells each of a dispute's candidates has. */
export function cellsOf(dispute: Dispute, rulebook: RulebookName): number[] {
  return dispute.candidates.map(({ value }) => {
    const isAbsent = value === null && isAboutRecord(dispute);
    return rulebook === "unified" && !isAbsent ? unifiedCells(value) : countLeaves(value);
  });
}

const standingIn = ({ candidates, gold }: Dispute) =>
  candidates.findIndex(({ value }) => sameJson(value, gold));

const isCredited = ({ dispute, tied }: Sides, camp: number) =>
  camp === standingIn(dispute) || tied.includes(dispute.candidates[camp]!);

/** By the path of each disputed record that stands: how many of its cells each run has wrong. */
function faultsInRecords(questions: Sides[], rulebook: RulebookName): Map<string, number[]> {
  const records = questions.filter(({ dispute }) => dispute.kind === "extra record");
  const faults = new Map(records.map(({ dispute, camps }) => [dispute.path, camps.map(() => 0)]));
  for (const sides of faults.size ? questions : []) {
    const { dispute, camps } = sides;
    const size = cellsOf(dispute, rulebook)[standingIn(dispute)]!;
    dispute.segments.forEach((_, depth) => {
      const around = faults.get(formatPath(dispute.segments.slice(0, depth)));
      camps.forEach((camp, run) => {
        if (around && camp >= 0 && !isCredited(sides, camp)) around[run]! += size;
      });
    });
  }
  return faults;
}

/** One for each candidate. A value may also be one that no system gives, or any of those given. */
function outcomesOf(sides: Sides, votes: number[], faults: number[], rulebook: RulebookName) {
  const { dispute, camps } = sides;
  const cells = cellsOf(dispute, rulebook);
  const standing = cells[standingIn(dispute)]!;
  function outcome(isRight: (camp: number) => boolean, size: number, odds: number): Outcome {
    const correct = camps.map((camp, run) => {
      const worth = Math.max(0, (cells[camp] ?? 0) - (faults[run] ?? 0));
      return worth && worth * (Number(isRight(camp)) - Number(isCredited(sides, camp)));
    });
    const backers = camps.flatMap((camp, run) => (camp >= 0 && isRight(camp) ? run : []));
    return { correct, expected: size - standing, backers, odds };
  }

  const outcomes = cells.map((size, right) => {
    const backing = sum(votes.filter((_, run) => camps[run] === right));
    return outcome((camp) => camp === right, size, Math.exp(backing));
  });
  if (isAboutRecord(dispute)) return outcomes;
  const size = Math.max(1, standing);
  const isFilled = (camp: number) => dispute.candidates[camp]!.value !== null;
  return [...outcomes, outcome(() => false, size, ODDS_OF_ANOTHER), outcome(isFilled, size, 0)];
}

/**
 * A document's questions, pooled where the same is at stake, and the stake of each. `votes` goes by
 * run.
 */
export function stakesOf(questions: Sides[], votes: number[], rulebook: RulebookName) {
  const faults = faultsInRecords(questions, rulebook);
  const stakes: Stake[] = [];
  const known = new Map<string, number>();
  const places = questions.map((sides) => {
    const { kind, path } = sides.dispute;
    const inside = kind === "extra record" ? faults.get(path)! : [];
    const outcomes = outcomesOf(sides, votes, inside, rulebook);
    const key = JSON.stringify(outcomes);
    if (!known.has(key)) {
      known.set(key, stakes.length);
      stakes.push({ count: 0, outcomes });
    }
    stakes[known.get(key)!]!.count++;
    return known.get(key)!;
  });
  return { stakes, places };
}

/** Which of its question's outcomes a decision is. */
export function outcomeOf(dispute: Dispute, edits: GoldEdit[]): number {
  const { candidates, gold } = dispute;
  const [edit] = edits as [GoldEdit];
  if (edits.some(({ kind }) => kind === "alternate") && edit.kind !== "alternate")
    return candidates.length + 1;

  function settledValue(): Json {
    if (edit.kind === "set") return edit.value;
    if (edit.kind === "add record") return dispute.kind === "missing record" ? edit.value : gold;
    return edit.kind === "confirm" || edit.kind === "alternate" ? gold : null;
  }
  const value = settledValue();
  const chosen = candidates.findIndex((candidate) => sameJson(candidate.value, value));
  if (chosen >= 0) return chosen;
  if (!isAboutRecord(dispute)) return candidates.length;
  return candidates.findIndex((candidate) => candidate.value !== null);
}
