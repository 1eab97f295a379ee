// What is known of the scores for certain, from the answers so far, and what is still at stake.
import { f1Of } from "../scoring";
import { sum } from "../stats/sample";
import type { Cells, Move, Outcome, QuestionSummary, Stake } from "./question";
import { moved, reachOf } from "./reach";
import { chancesOf, type Example, type Trust } from "./trust";

/** An answer that is in no version yet. It has no outcome if its record was removed. */
export interface Answered {
  stake: number;
  outcome?: number;
}

export interface WeighedDocument {
  name: string;
  /** Its share of a score, in any unit. */
  weight: number;
  summary: QuestionSummary | undefined;
  answers?: Answered[];
}

export interface Contestant {
  id: string;
  /** Value F1 on each of the documents. */
  scores: number[];
}

/** Open questions with one stake. */
export interface OpenStake {
  document: string;
  stake: number;
  count: number;
  asked: Example;
  chances: number[];
  /** By outcome and contestant: how far one answer would move its score from the likely one. */
  surprises: number[][];
}

/** Its lists go by contestant. */
export interface DocumentOutlook {
  /** Its share of a score. */
  weight: number;
  now: number[];
  /** If the open questions end as is likely. */
  likely: number[];
  low: number[];
  high: number[];
  /** The most that the first could gain on the second. */
  swing: number[][];
  open: OpenStake[];
}

/** An answer changes one document, so the others need not be worked out again. */
const lastAnswered = new WeakMap<QuestionSummary, { stamp: string; after: QuestionSummary }>();

function withAnswers(summary: QuestionSummary, answers: Answered[]): QuestionSummary {
  if (!answers.length) return summary;
  const known = lastAnswered.get(summary);
  const stamp = answers.map(({ stake, outcome }) => `${stake} ${outcome}`).join();
  if (known?.stamp === stamp) return known.after;

  const stakes = summary.stakes.map((stake) => ({ ...stake }));
  for (const { stake } of answers) stakes[stake]!.count--;

  const outcomes = answers.flatMap(
    ({ stake, outcome = -1 }) => stakes[stake]!.outcomes[outcome] ?? [],
  );
  const expected = sum(outcomes.map((each) => each.expected));
  const counts = summary.counts.map(
    (cells, run) =>
      cells && moved(cells, sum(outcomes.map((each) => each.correct[run]!)), expected),
  );
  const after = { ...summary, counts, stakes, ...reachOf(counts, stakes) };
  lastAnswered.set(summary, { stamp, after });
  return after;
}

/** The mean of a stake's outcomes, by their chances. */
function meanOf(stake: Stake, chances: number[], runs: number): Move {
  const mean = (valueOf: (outcome: Outcome) => number) =>
    sum(stake.outcomes.map((outcome, at) => chances[at]! * valueOf(outcome)));
  return {
    correct: Array.from({ length: runs }, (_, run) => mean(({ correct }) => correct[run]!)),
    expected: mean(({ expected }) => expected),
  };
}

/** How F1 changes with a small change in the counts. */
function slopeOf(cells: Cells, correct: number, expected: number): number {
  return (2 * correct - f1Of(cells) * expected) / (cells.expected + cells.predicted || 1);
}

function settled(weight: number, now: number[]): DocumentOutlook {
  const swing = now.map(() => now.map(() => 0));
  return { weight, now, likely: now, low: now, high: now, swing, open: [] };
}

function outlookOn(
  document: WeighedDocument,
  ids: string[],
  scores: number[],
  trust: Trust,
): DocumentOutlook {
  const { name, weight, summary: before, answers = [] } = document;
  if (!before?.stakes.length) return settled(weight, scores);
  const { counts, stakes, down, up, swing } = withAnswers(before, answers);
  const chances = stakes.map(({ outcomes }) => chancesOf(outcomes, before.runs, trust));
  const means = stakes.map((stake, at) => meanOf(stake, chances[at]!, counts.length));
  const total = (valueOf: (mean: Move) => number) =>
    sum(means.map((mean, at) => stakes[at]!.count * valueOf(mean)));

  const runs = ids.map((id, at) => {
    const run = before.runs.indexOf(id);
    const score = scores[at]!;
    // A run that has not been compared yet could go anywhere.
    if (run < 0) return { run, now: score, likely: score, down: 1, up: 1 };
    // An answer that came too late scores zero, whatever is decided.
    const cells = !score && before.scores[run] ? null : counts[run];
    if (!cells) return { run, now: score, likely: score, down: 0, up: 0 };

    const expected = total((mean) => mean.expected);
    const correct = total((mean) => mean.correct[run]!);
    const likelyCells = moved(cells, correct, expected);
    const now = score + (f1Of(cells) - f1Of(before.counts[run]!));
    const likely = now + f1Of(likelyCells) - f1Of(cells);
    return { run, now, likely, likelyCells, down: down[run]!, up: up[run]! };
  });

  const open = stakes.flatMap((each, stake) => {
    if (!each.count) return [];
    const mean = means[stake]!;
    const surprises = each.outcomes.map(({ correct, expected }) =>
      runs.map(({ run, likelyCells }) => {
        if (!likelyCells) return 0;
        const more = correct[run]! - mean.correct[run]!;
        return weight * slopeOf(likelyCells, more, expected - mean.expected);
      }),
    );
    const asked = { runs: before.runs, outcomes: each.outcomes };
    return { document: name, stake, count: each.count, asked, chances: chances[stake]!, surprises };
  });
  return {
    weight,
    now: runs.map(({ now }) => now),
    likely: runs.map(({ likely }) => likely),
    low: runs.map((each) => Math.max(0, each.now - each.down)),
    high: runs.map((each) => Math.min(1, each.now + each.up)),
    swing: runs.map((a) =>
      runs.map((b) => (a.likelyCells && b.likelyCells ? swing[a.run]![b.run]! : a.up + b.down)),
    ),
    open,
  };
}

export function outlookOf(
  weighed: WeighedDocument[],
  contestants: Contestant[],
  trust: Trust = new Map(),
) {
  const ids = contestants.map(({ id }) => id);
  const total = sum(weighed.map(({ weight }) => weight)) || 1;
  const documents = weighed.map((document, at) => {
    const scores = contestants.map((each) => each.scores[at]!);
    return outlookOn({ ...document, weight: document.weight / total }, ids, scores, trust);
  });
  const mean = (listOf: (document: DocumentOutlook) => number[]) =>
    ids.map((_, at) => sum(documents.map((each) => each.weight * listOf(each)[at]!)));
  return {
    ids,
    documents,
    now: mean(({ now }) => now),
    likely: mean(({ likely }) => likely),
    low: mean(({ low }) => low),
    high: mean(({ high }) => high),
    swing: ids.map((_, a) => mean(({ swing }) => swing[a]!)),
    open: documents.flatMap(({ open }) => open),
  };
}

export type Outlook = ReturnType<typeof outlookOf>;
