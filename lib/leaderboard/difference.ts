import { LRUCache } from "lru-cache";
import { differenceOfRounded, GOLD_SCORES, intervalOfRounded } from "../accounts/hidden-answers";
import { percent, plural } from "../display";
import { DOCUMENT_SCORES, POOLED_SCORES } from "../scoring";
import { singleton } from "../singleton";
import { Bootstrap } from "../stats/bootstrap";
import { testEveryPair } from "../stats/every-pair";
import { SIGNIFICANCE } from "../stats/ranks";
import { gapOverRuns } from "../stats/repeats";
import { MIN_DOCUMENTS_TO_TELL, type Range } from "../stats/sample";
import type { Benchmark } from "../store/generated/client";
import type { Slice } from "./catalog";
import { effectsOf } from "./repeats/certainty";
import { resultsOf, scoresOf, summaryOf, type Run } from "./runs";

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
const intervals = singleton("intervals", () => new LRUCache<string, Intervals>({ max: 2000 }));

/** A 95% interval for each of a run's scores. */
export function intervalsOf(benchmark: Benchmark, run: Run, slice: Slice): Intervals {
  if (benchmark.hidden) {
    const summary = summaryOf(benchmark, run, slice);
    return Object.fromEntries(
      GOLD_SCORES.map((name) => [name, intervalOfRounded(summary[name], summary.documents)]),
    );
  }
  const key = JSON.stringify([run.scoringId, run.timeLimitSeconds, slice.tags, slice.mix]);
  const known = intervals.get(key);
  if (known) return known;
  const results = resultsOf(run, slice.positions);
  const found: Intervals = {};
  for (const [name, scoreOf] of Object.entries(DOCUMENT_SCORES)) {
    const values = results.flatMap((result) => scoreOf(result) ?? []);
    found[name] = Bootstrap.of(values.length).interval(values);
  }
  for (const [name, [part, whole]] of Object.entries(POOLED_SCORES)) {
    const counted = results.filter((result) => whole(result) > 0);
    found[name] = Bootstrap.of(counted.length).ratioInterval(counted.map(part), counted.map(whole));
  }
  intervals.set(key, found);
  return found;
}

export function differenceOf(benchmark: Benchmark, a: Run, b: Run, slice: Slice): Difference {
  const ids = { a: a.submission.id, b: b.submission.id };
  const first = summaryOf(benchmark, a, slice).valueF1 ?? 0;
  const second = summaryOf(benchmark, b, slice).valueF1 ?? 0;
  const effects = [a, b].flatMap((run) => effectsOf(benchmark, run, slice));
  if (benchmark.hidden)
    return { ...ids, ...differenceOfRounded(first, second, slice.positions.length, effects) };
  const { pairs } = testEveryPair([scoresOf(a, slice), scoresOf(b, slice)], slice.strata);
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
