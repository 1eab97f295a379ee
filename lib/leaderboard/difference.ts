import { LRUCache } from "lru-cache";
import { percent, plural } from "../display";
import { DOCUMENT_SCORES, POOLED_SCORES } from "../scoring";
import { singleton } from "../singleton";
import { Bootstrap } from "../stats/bootstrap";
import { pairedTest } from "../stats/paired-test";
import { SIGNIFICANCE } from "../stats/ranks";
import { differences, documentWeights, MIN_DOCUMENTS_TO_TELL, type Range } from "../stats/sample";
import type { Benchmark } from "../store/generated/client";
import type { Slice } from "./catalog";
import { resultsOf, roundIfHidden, scoresOf, summaryOf, type Run } from "./runs";

export interface Difference {
  a: string;
  b: string;
  /** Of value F1: a less b. */
  difference: number;
  interval: Range | null;
  p: number;
}

const roundRange = (benchmark: Benchmark, range: Range | null) =>
  range && (range.map((end) => roundIfHidden(benchmark, end)) as Range);

const intervalOf = (benchmark: Benchmark, values: number[]) =>
  roundRange(benchmark, Bootstrap.of(values.length).interval(values));

type Intervals = Record<string, Range | null>;

// Anyone may ask for these again and again, and each takes thousands of resamples.
const intervals = singleton("intervals", () => new LRUCache<string, Intervals>({ max: 2000 }));

/** A 95% interval for each of a run's scores. */
export function intervalsOf(benchmark: Benchmark, run: Run, slice: Slice): Intervals {
  const key = JSON.stringify([run.scoringId, benchmark.hidden, slice.tags, slice.mix]);
  const known = intervals.get(key);
  if (known) return known;
  const results = resultsOf(run, slice.positions);
  const found = Object.fromEntries(
    Object.entries(DOCUMENT_SCORES).map(([name, scoreOf]) => [
      name,
      intervalOf(
        benchmark,
        results.flatMap((result) => scoreOf(result) ?? []),
      ),
    ]),
  );
  for (const [name, [part, whole]] of Object.entries(POOLED_SCORES)) {
    const counted = results.filter((result) => whole(result) > 0);
    found[name] = roundRange(
      benchmark,
      Bootstrap.of(counted.length).ratioInterval(counted.map(part), counted.map(whole)),
    );
  }
  intervals.set(key, found);
  return found;
}

const HIDDEN_P = [0.01, SIGNIFICANCE, 1];

/**
 * The test's p counts the documents that differ, however slightly, so it would see through the
 * rounding. With hidden answers it is only an upper bound, and says nothing of a gap that the
 * figures do not show.
 */
const boundP = (p: number, difference: number) =>
  difference ? HIDDEN_P.find((bound) => p <= bound)! : 1;

export function differenceOf(benchmark: Benchmark, a: Run, b: Run, slice: Slice): Difference {
  const gaps = differences(scoresOf(a, slice), scoresOf(b, slice));
  const weights = documentWeights(slice.strata);
  const [first, second] = [a, b].map((run) => summaryOf(benchmark, run, slice).valueF1 ?? 0) as [
    number,
    number,
  ];
  const p = pairedTest(gaps.map((gap, at) => gap * weights[at]! * gaps.length));
  const difference = roundIfHidden(benchmark, first - second);
  return {
    a: a.submission.id,
    b: b.submission.id,
    difference,
    interval: roundRange(benchmark, new Bootstrap(slice.strata).interval(gaps)),
    p: benchmark.hidden ? boundP(p, difference) : p,
  };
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
