import { intervalOfRounded } from "../../accounts/hidden-answers";
import { policyOf } from "../../accounts/policy";
import { figureOf, SCORE_NAMES } from "../../scoring";
import type { Range } from "../../stats/sample";
import type { Benchmark } from "../../store/generated/client";
import type { Slice } from "../scores/catalog";
import { runTask } from "../comparisons/run-task";
import type { ScoreSample } from "../comparisons/tasks/intervals";
import { resultsOf, summaryOf, type Run } from "../scores/runs";
import { cacheOf } from "../../runtime/cache";

type Intervals = Record<string, Range | null>;

// Anyone may ask for these again and again, and each takes thousands of resamples.
const shareIntervals = cacheOf<Intervals>("intervals", 2000);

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
  if (policyOf(benchmark).roundsFigures) {
    const summary = summaryOf(benchmark, run, slice);
    return Object.fromEntries(
      SCORE_NAMES.map((name) => [name, intervalOfRounded(summary[name], summary.documents)]),
    );
  }
  return shareIntervals([run.scoringId, run.timeLimitSeconds, slice.tags, slice.mix], () =>
    runTask("findIntervals", { samples: samplesOf(run, slice) }, { lane: "pages" }),
  );
}
