// Questions drawn at random from those that are open, each of which gives a reading of the scores.
//
// A question is drawn with a known chance. The likely scores, plus how far its answer moves them
// divided by that chance, are then on average the scores with every question answered. That holds
// whatever was answered before it and in whatever order, so each draw stands on its own.
import type { Reading } from "../stats/betting";
import { sum } from "../stats/sample";
import type { Estimate } from "./estimate";
import type { OpenStake, Outlook } from "./outlook";
import { trustFrom, type Example } from "./trust";

/** This share of the draws goes by the effect on any score, so that every score has a range. */
const FOR_SCORES = 0.1;

/** After this many draws in a row that have no answer, no more are made until one has. */
const MOST_UNANSWERED = 20;

/** Its lists go by run. */
export interface Draw {
  runs: string[];
  likely: number[];
  /** By outcome, what the reading adds to each likely score. */
  readings: number[][];
  /** For each gap that is read: the run ahead, the run behind, its floor and its variance. */
  gaps: [ahead: number, behind: number, floor: number, variance: number][];
  /** Who backed each outcome, to learn from. */
  asked: Example;
  /** Absent until it is answered. */
  outcome?: number;
}

/** A score is its gap to this run, and the other way round it is read from above. */
const NOBODY = -1;

const gapIn = (scores: number[], a: number, b: number) => (scores[a] ?? 0) - (scores[b] ?? 0);

/** How far apart the outcomes of one question could put a gap. */
function spanOf({ surprises }: OpenStake, a: number, b: number): number {
  let least = 0;
  let most = 0;
  for (const each of surprises) {
    least = Math.min(least, gapIn(each, a, b));
    most = Math.max(most, gapIn(each, a, b));
  }
  return most - least;
}

const effectsOn = (open: OpenStake[], gaps: [number, number][]) =>
  open.map((stake) => Math.max(0, ...gaps.map(([a, b]) => spanOf(stake, a, b))));

const totalOf = (open: OpenStake[], values: number[]) =>
  sum(open.map(({ count }, at) => count * values[at]!));

const scoreGaps = ({ ids }: Outlook) => ids.map((_, run): [number, number] => [run, NOBODY]);

/** The chance of each single question of each stake. The first of the leaders is the best so far. */
function chancesOf(outlook: Outlook, [best, ...rivals]: number[]): number[] {
  const { open } = outlook;
  const onScores = effectsOn(open, scoreGaps(outlook));
  const onGaps = effectsOn(
    open,
    rivals.map((rival) => [best!, rival]),
  );
  const allScores = totalOf(open, onScores);
  const allGaps = totalOf(open, onGaps);
  if (!allGaps) return onScores.map((effect) => effect && effect / allScores);
  return onGaps.map(
    (effect, at) =>
      ((1 - FOR_SCORES) * effect) / allGaps + (FOR_SCORES * onScores[at]!) / allScores,
  );
}

function gapOf({ open, likely }: Outlook, chances: number[], a: number, b: number) {
  let least = 0;
  let variance = 0;
  open.forEach((stake, at) => {
    const chance = chances[at]!;
    if (!chance) return;
    stake.surprises.forEach((each, outcome) => {
      const reading = gapIn(each, a, b) / chance;
      least = Math.min(least, reading);
      variance += stake.count * chance * stake.chances[outcome]! * reading ** 2;
    });
  });
  return [a, b, gapIn(likely, a, b) + least, variance] as Draw["gaps"][number];
}

/**
 * Draws a question by its effect on the gaps between the leaders or, once there is a verdict, on the
 * scores. `index` says which of its stake's open questions it is. Undefined if no answer could move a score.
 */
export function drawQuestion(outlook: Outlook, estimate: Estimate, random: () => number) {
  const { ids, open, likely } = outlook;
  const leaders = estimate.leaders.map((id) => ids.indexOf(id));
  const chances = chancesOf(outlook, estimate.verdict === "open" ? leaders : []);
  let rest = random() * totalOf(open, chances);
  const at = open.findIndex(({ count }, each) => {
    rest -= count * chances[each]!;
    return rest < 0;
  });
  if (at < 0) return undefined;

  const { document, stake, count, asked, surprises } = open[at]!;
  const pairs = [
    ...leaders.flatMap((a) => leaders.flatMap((b) => (a === b ? [] : [[a, b]]))),
    ...ids.flatMap((_, run) => [
      [run, NOBODY],
      [NOBODY, run],
    ]),
  ];
  const draw: Draw = {
    runs: ids,
    likely,
    readings: surprises.map((each) => each.map((surprise) => surprise / chances[at]!)),
    gaps: pairs.map(([a, b]) => gapOf(outlook, chances, a!, b!)),
    asked: { ...asked, outcomes: asked.outcomes.map(({ odds, backers }) => ({ odds, backers })) },
  };
  return { document, stake, index: Math.floor(random() * count), draw };
}

export const isStuck = (draws: Draw[]) =>
  draws.length >= MOST_UNANSWERED &&
  draws.slice(-MOST_UNANSWERED).every(({ outcome }) => outcome === undefined);

export const trustIn = (draws: Draw[]) =>
  trustFrom(draws.map(({ asked, outcome }) => ({ ...asked, outcome })));

/**
 * What the draws say of one run's lead on another, or on nobody. One that has no answer counts as
 * the worst that it could be, so that skipping the hard questions can favour no system.
 */
export function readingsOf(draws: Draw[], ahead?: string, behind?: string): Reading[] {
  return draws.flatMap(({ runs, likely, readings, gaps, outcome }) => {
    const a = ahead ? runs.indexOf(ahead) : NOBODY;
    const b = behind ? runs.indexOf(behind) : NOBODY;
    if ((ahead && a < 0) || (behind && b < 0)) return [];
    const gap = gaps.find((each) => each[0] === a && each[1] === b);
    if (!gap) return [];

    const possible = outcome === undefined ? readings : [readings[outcome]!];
    const added = Math.min(...possible.map((each) => gapIn(each, a, b)));
    return { value: gapIn(likely, a, b) + added, floor: gap[2], variance: gap[3] };
  });
}
