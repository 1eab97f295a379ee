import { differenceOfRounded, intervalOfRounded } from "../../accounts/hidden-answers";
import { percent, plural } from "../../display";
import { figureOf, SCORE_NAMES } from "../../scoring";
import { SIGNIFICANCE } from "../../stats/ranks";
import { gapOverRuns } from "../../stats/repeats";
import { MIN_DOCUMENTS_TO_TELL, type Range } from "../../stats/sample";
import type { Benchmark } from "../../store/generated/client";
import type { Slice } from "../scores/catalog";
import { runTask } from "../comparisons/run-task";
import type { ScoreSample } from "../comparisons/tasks/intervals";
import { effectsOf } from "../scores/certainty";
import { resultsOf, scoresOf, summaryOf, type Run } from "../scores/runs";
import { sharedWork } from "../scores/shared-work";

export interface Difference {
  a: string;
  b: string;
  /** Of value F1: a less b. */
  difference: number;
  interval: Range | null;
  p: number;
}

type Intervals = Record<string, Range | null>;

// Anyone may ask for these again and again, and each takes thousands of resamples.
const shareIntervals = sharedWork<Intervals>("intervals", 2000);

function samplesOf(run: Run, slice: Slice): ScoreSample[] {
  const results = resultsOf(run, slice.positions);
  return SCORE_NAMES.map((name) => {
    const { mean, ratio } = figureOf(name);
    if (mean) return { name, values: results.flatMap((result) => mean(result) ?? []) };
    const [part, whole] = ratio!;
    const counted = results.filter((result) => whole(result) > 0);
    return { name, values: counted.map(part), wholes: counted.map(whole) };
  });
}

/** A 95% interval for each of a run's scores. */
export async function intervalsOf(
  benchmark: Benchmark,
  run: Run,
  slice: Slice,
): Promise<Intervals> {
  if (benchmark.hidden) {
    const summary = summaryOf(benchmark, run, slice);
    return Object.fromEntries(
      SCORE_NAMES.map((name) => [name, intervalOfRounded(summary[name], summary.documents)]),
    );
  }
  return shareIntervals([run.scoringId, run.timeLimitSeconds, slice.tags, slice.mix], () =>
    runTask("findIntervals", { samples: samplesOf(run, slice) }, { lane: "pages" }),
  );
}

export async function differenceOf(
  benchmark: Benchmark,
  a: Run,
  b: Run,
  slice: Slice,
): Promise<Difference> {
  const ids = { a: a.submission.id, b: b.submission.id };
  const first = summaryOf(benchmark, a, slice).valueF1 ?? 0;
  const second = summaryOf(benchmark, b, slice).valueF1 ?? 0;
  const effects = [a, b].flatMap((run) => effectsOf(benchmark, run, slice));
  if (benchmark.hidden)
    return { ...ids, ...differenceOfRounded(first, second, slice.positions.length, effects) };
  const scores = [scoresOf(a, slice), scoresOf(b, slice)];
  const { pairs } = await runTask(
    "testScores",
    { scores, strata: slice.strata },
    { lane: "pages" },
  );
  return { ...ids, difference: first - second, ...gapOverRuns(pairs[0]!, first - second, effects) };
}

/** A difference in plain words. */
export function inWords(
  { difference, p }: Difference,
  a: string,
  b: string,
  documents: number,
): string {
  const gap = percent(Math.abs(difference)).replace("%", " points");
  const on = `on ${plural(documents, "document")}`;
  if (gap.startsWith("0.0")) return `${a} and ${b} score the same ${on}.`;
  const lead = `${difference > 0 ? a : b} is ${gap} ahead of ${difference > 0 ? b : a} ${on}`;
  if (p <= SIGNIFICANCE)
    return `${lead}. A gap this steady is unlikely to be chance${documents < MIN_DOCUMENTS_TO_TELL ? ", though the slice is small" : ""}.`;
  return `${lead}, but ${documents < MIN_DOCUMENTS_TO_TELL ? "that is too few to tell the gap from chance" : "the gap could be chance: other documents might reverse it"}.`;
}
