import { differenceOfRounded, intervalOfRounded } from "../../accounts/hidden-answers";
import { policyOf } from "../../accounts/policy";
import { pairsOf, type testEveryPair } from "../../stats/every-pair";
import { gapOverRuns, widen } from "../../stats/repeats";
import type { Range } from "../../stats/sample";
import type { Slice } from "../scores/catalog";
import type { Entry } from "../rankings/entries";
import type { OrderBy } from "../rankings/order";
import { effectsOf } from "../scores/certainty";
import { scoringsOf } from "../scores/mean";
import { scoresOf, type Scores } from "../scores/runs";
import { cacheOf } from "../../runtime/cache";
import { hasAttempted } from "../scores/attempted";
import { scoresBy, type Found } from "./find-contenders";
import { runTask } from "./run-task";

const TIE = 1e-9;

export interface Pair {
  a: string;
  b: string;
  /** Of the figure that the board ranks by: a less b. */
  difference: number;
  interval: Range | null;
  p: number | null;
  /** How a fared in value F1. A document that either skipped is neither won, tied nor lost. */
  documents: { won: number; tied: number; lost: number; unattempted: number } | null;
}

function recordOf(
  a: Scores,
  b: Scores,
  slice: Slice,
  scores: Map<Scores, number[]>,
): Pair["documents"] {
  const record = { won: 0, tied: 0, lost: 0, unattempted: 0 };
  const first = scores.get(a)!;
  const second = scores.get(b)!;
  slice.positions.forEach((position, at) => {
    const gap = first[at]! - second[at]!;
    if (!hasAttempted(a, position) || !hasAttempted(b, position)) record.unattempted++;
    else if (Math.abs(gap) <= TIE) record.tied++;
    else record[gap > 0 ? "won" : "lost"]++;
  });
  return record;
}

const shareTests = cacheOf<ReturnType<typeof testEveryPair>>("paired tests", 2000);

const scoreFor = (figure: OrderBy) => (figure === "perfectRate" ? figure : "valueF1");

function testRuns(runs: Scores[], slice: Slice, figure: OrderBy) {
  const scorings = runs.map((run) => [scoringsOf(run), run.timeLimitSeconds]);
  const { positions, strata } = slice;
  return shareTests([scorings, figure, positions, strata], () => {
    const scores = runs.map((run) => scoresOf(run, slice, scoreFor(figure)));
    return runTask("testScores", { scores, strata }, { lane: "pages" });
  });
}

/** Each entry's interval and every pair's gap, with a test where both have per-document data. */
export async function comparePairs(
  { standings, contenders }: Found,
  entries: Entry[],
  slice: Slice,
  figure: OrderBy,
): Promise<{ intervals: (Range | null)[]; pairs: Pair[] }> {
  const { roundsFigures } = policyOf(standings.benchmark);
  const { length } = slice.positions;
  const runs = roundsFigures ? [] : contenders.flatMap((each) => scoresBy(each) ?? []);
  const tests = runs.length ? await testRuns(runs, slice, figure) : { intervals: [], pairs: [] };
  const scores = new Map(runs.map((run) => [run, scoresOf(run, slice)]));
  const sides = contenders.map((contender, at) => {
    const run = scoresBy(contender);
    const effects = run ? effectsOf(standings.benchmark, run, slice, scoreFor(figure)) : [];
    return { id: contender.id, run, score: entries[at]![figure] ?? 0, effects };
  });

  // The pairs of runs come in the same order here as in the tests.
  const tested = tests.pairs.values();
  const pairs = pairsOf(sides).map(([a, b]): Pair => {
    const gap = { a: a.id, b: b.id, difference: a.score - b.score, documents: null };
    if (!a.run || !b.run) return { ...gap, interval: null, p: null };
    const effects = [...a.effects, ...b.effects];
    if (roundsFigures) return { ...gap, ...differenceOfRounded(a.score, b.score, length, effects) };
    const test = gapOverRuns(tested.next().value!, gap.difference, effects);
    return { ...gap, ...test, documents: recordOf(a.run, b.run, slice, scores) };
  });
  const intervals = sides.map(({ run, score, effects }) => {
    if (!run) return null;
    if (roundsFigures) return intervalOfRounded(score, length, effects);
    return widen(tests.intervals[runs.indexOf(run)]!, score, effects);
  });
  return { intervals, pairs };
}
