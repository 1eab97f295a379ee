// Whether the disagreements that are still open could change the winner. Each run's counts of cells
// are moved as a decision would move them, which takes no scoring.
import { f1Of, type Counts } from "../../scoring";
import type { Stake } from "./stake";

export interface Contestant {
  id: string;
  /** By document. Null where it scores zero whatever the ground truth is. */
  cells: Map<string, Counts["cells"] | null>;
}

/** The camps that are right, and the number of cells that the ground truth then has. */
export interface Outcome {
  credited: number[];
  cells: number;
}

export interface Question {
  id: string;
  document: string;
  stake: Stake;
  /** What was decided, if that is not yet in the scores. */
  outcome?: Outcome;
}

const campOf = ({ camps }: Stake, { id }: Contestant) =>
  camps.findIndex(({ runs }) => runs.includes(id));

function scoreAfter(contestant: Contestant, decided: Question[]): number {
  const moved = new Map(
    [...contestant.cells].map(([name, cells]) => [name, cells && { ...cells }]),
  );
  for (const { document, stake, outcome } of decided) {
    const cells = moved.get(document);
    if (!cells) continue;
    const camp = campOf(stake, contestant);
    const gain = Number(outcome!.credited.includes(camp)) - Number(stake.credited.includes(camp));
    cells.correct += gain * (stake.camps[camp]?.cells ?? 0);
    cells.expected += outcome!.cells - stake.camps[stake.standing]!.cells;
  }
  let total = 0;
  for (const cells of moved.values()) {
    if (!cells) continue;
    // A record and the cells inside it may both have moved the same counts.
    const expected = Math.max(0, cells.expected);
    const correct = Math.max(0, Math.min(cells.correct, expected, cells.predicted));
    total += f1Of({ ...cells, expected, correct });
  }
  return total / (moved.size || 1);
}

const splits = ({ stake }: Question, a: Contestant, b: Contestant) =>
  campOf(stake, a) !== campOf(stake, b);

function decidedFor(question: Question, rival: Contestant): Question {
  const { stake } = question;
  const camp = campOf(stake, rival);
  const { cells } = stake.camps[camp] ?? stake.camps[stake.standing]!;
  return { ...question, outcome: { credited: camp < 0 ? [] : [camp], cells } };
}

/** Disagreements in one field of one document, with the same systems on the same sides. */
export const likenessOf = ({ document, stake: { field, isRecord, camps } }: Question) =>
  JSON.stringify([document, field, isRecord, camps.map(({ runs, cells }) => [runs, cells > 0])]);

/** Its share of its document, times the share of the systems that speak against what stands. */
function weightOf({ document, stake }: Question, leader: Contestant): number {
  const cells = Math.max(...stake.camps.map((camp) => camp.cells));
  const voices = stake.camps.reduce((sum, { runs }) => sum + runs.length, 0);
  const doubt = 1 - stake.camps[stake.standing]!.runs.length / voices;
  return (doubt * cells) / Math.max(cells, leader.cells.get(document)?.expected ?? 0);
}

function openAmong(questions: Question[]): Question[] {
  const removed = new Set(
    questions
      .filter(({ stake, outcome }) => stake.isRecord && outcome?.cells === 0)
      .map(({ document, stake }) => `${stake.number} ${document}`),
  );
  return questions.filter(
    ({ document, stake, outcome }) =>
      !outcome && !stake.within.some((number) => removed.has(`${number} ${document}`)),
  );
}

/**
 * The scores as the decisions so far leave them, and the open questions in groups of like ones. A
 * rival is a contender if it would draw level were every open question decided its way. The groups
 * that part the leader from a contender come first, and the weightiest first among those.
 */
export function outlookOf(contestants: Contestant[], questions: Question[]) {
  const decided = questions.filter(({ outcome }) => outcome);
  const open = openAmong(questions);
  const ranked = contestants
    .map((contestant) => ({ ...contestant, score: scoreAfter(contestant, decided) }))
    .sort((a, b) => b.score - a.score);
  const [leader, ...rivals] = ranked;
  if (!leader) return { scores: [], groups: [], open: 0, decisive: 0 };

  const isPartial = open.some(({ stake }) => stake.isPartial);
  const contenders = rivals.filter((rival) => {
    const between = open.filter((question) => splits(question, leader, rival));
    const worst = [...decided, ...between.map((question) => decidedFor(question, rival))];
    return between.length && (isPartial || scoreAfter(rival, worst) >= scoreAfter(leader, worst));
  });

  const byLikeness = new Map<
    string,
    { questions: Question[]; weight: number; isDecisive: boolean }
  >();
  for (const question of open) {
    const isDecisive = contenders.some((rival) => splits(question, leader, rival));
    const likeness = likenessOf(question);
    const group = byLikeness.get(likeness) ?? { questions: [], weight: 0, isDecisive };
    byLikeness.set(likeness, group);
    group.questions.push(question);
    group.weight += weightOf(question, leader);
  }
  const groups = [...byLikeness.values()].sort(
    (a, b) => Number(b.isDecisive) - Number(a.isDecisive) || b.weight - a.weight,
  );
  return {
    scores: ranked.map(({ id, score }) => ({
      id,
      score,
      contends: contenders.some((rival) => rival.id === id),
    })),
    groups,
    open: open.length,
    decisive: groups.reduce(
      (sum, group) => sum + (group.isDecisive ? group.questions.length : 0),
      0,
    ),
  };
}
