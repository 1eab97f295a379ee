import { roundSummary } from "../../accounts/hidden-answers";
import { policyOf } from "../../accounts/policy";
import type { VersionInfo } from "../../benchmarks/versions";
import {
  atPagePrice,
  DOCUMENT_SCORES,
  spreadCost,
  summarize,
  withinTimeLimit,
  type DocumentResult,
  type RankBy,
  type Summary,
} from "../../scoring";
import { cacheOf } from "../../runtime/cache";
import { documentMeans } from "../../stats/repeats";
import { documentWeights, sum, type Range } from "../../stats/sample";
import { db } from "../../store/client";
import {
  allResults,
  figuresOf,
  resultAt,
  sizeOf,
  unpackFigures,
  type Figures,
} from "../../store/figures";
import type { Benchmark, Reading, Submission, System } from "../../store/generated/client";
import type { Slice } from "./catalog";
import { meanSummary } from "./mean-figures";

const MB = 1 << 20;

/** What open questions about the ground truth are expected to make of a run's value F1. */
export interface RunEstimate {
  /** What to add on each document, by position. */
  shifts: number[];
  /** Of its score on all the documents. */
  range: Range;
  /** That of the benchmark, for the key of a cache. */
  revision: number;
}

/** With the estimate of each run on its board, if it has open questions. */
export type EstimatedVersion = VersionInfo & { estimates?: Map<string, RunEstimate> };

/** A system's figures for every document: a run's, or those that its authors published. */
export interface Scores {
  scoringId: string;
  /** As scored, before any time limit. */
  figures: Figures;
  timeLimitSeconds: number | null;
  /**
   * Set where it stands for the mean of these runs, itself among them. `scoresOf` and `summaryOf`
   * then give the mean, while `figures` and `resultsOf` remain its own.
   */
  repeats?: Scores[];
  /** `scoresOf` and `summaryOf` take it in, and `resultsOf` does not. */
  estimate?: RunEstimate;
}

/** A scored submission. */
export interface Run extends Scores {
  submission: Submission & { profile: System };
  /** Its cost was given only as a total, and spread over its documents. */
  costSpread: boolean;
  repeats?: Run[];
}

// A scoring's figures never change, so they are fetched once.
const cachedFigures = cacheOf<Figures | undefined>("figures", {
  maxSize: 128 * MB,
  sizeOf: (figures) => (figures ? sizeOf(figures) : 0),
});

async function readFigures(scoringIds: string[]): Promise<Map<string, Uint8Array | null>> {
  const rows = await db().scoring.findMany({
    where: { id: { in: scoringIds } },
    select: { id: true, figures: true },
  });
  return new Map(rows.map(({ id, figures }) => [id, figures]));
}

async function loadFigures(scoringIds: string[]): Promise<Map<string, Figures | undefined>> {
  const missing = scoringIds.filter((id) => !cachedFigures.has([id]));
  const packed = missing.length ? await readFigures(missing) : undefined;
  const load = async (id: string) => {
    // One that was kept a moment ago may have had to make room.
    const bytes = packed?.get(id) ?? (await readFigures([id])).get(id);
    return bytes ? unpackFigures(bytes) : undefined;
  };
  const loaded = await Promise.all(scoringIds.map((id) => cachedFigures([id], () => load(id))));
  return new Map(scoringIds.map((id, at) => [id, loaded[at]]));
}

/** A scoring's figures at the page price, or with the total cost, that its owner states. */
export function withStatedCost(
  figures: Figures,
  { pagePrice, totalCost }: Pick<Submission, "pagePrice" | "totalCost">,
  reading: Pick<Reading, "matched" | "meanPages">,
): Pick<Run, "figures" | "costSpread"> {
  if (pagePrice !== null)
    return { figures: figuresOf(atPagePrice(allResults(figures), pagePrice)), costSpread: false };
  if (totalCost === null) return { figures, costSpread: false };
  const { results, spread } = spreadCost(allResults(figures), totalCost, reading);
  return { figures: figuresOf(results), costSpread: spread };
}

/** Those of the submissions that are scored against a version, in their order. */
export async function loadRuns(
  submissions: Run["submission"][],
  { id: versionId, timeLimitSeconds, estimates }: EstimatedVersion,
): Promise<Run[]> {
  const scorings = await db().scoring.findMany({
    where: {
      versionId,
      status: "scored",
      current: true,
      submissionId: { in: submissions.map(({ id }) => id) },
    },
    select: {
      id: true,
      submissionId: true,
      reading: { select: { matched: true, meanPages: true } },
    },
  });
  const scoringOf = new Map(scorings.map((scoring) => [scoring.submissionId, scoring]));
  const loaded = await loadFigures(scorings.map(({ id }) => id));
  return submissions.flatMap((submission) => {
    const scoring = scoringOf.get(submission.id);
    const figures = scoring && loaded.get(scoring.id);
    if (!figures) return [];
    const priced = withStatedCost(figures, submission, scoring.reading!);
    const estimate = estimates?.get(submission.id);
    return { submission, scoringId: scoring.id, timeLimitSeconds, estimate, ...priced };
  });
}

export const resultsOf = (
  { figures, timeLimitSeconds }: Scores,
  positions: number[],
): DocumentResult[] =>
  positions.map((position) => withinTimeLimit(resultAt(figures, position), timeLimitSeconds));

export function scoresOf(
  run: Scores,
  slice: Pick<Slice, "positions">,
  score: RankBy = "valueF1",
): number[] {
  if (run.repeats) return documentMeans(run.repeats.map((each) => scoresOf(each, slice, score)));
  const scores = resultsOf(run, slice.positions).map(DOCUMENT_SCORES[score]);
  const shifts = score === "valueF1" && run.estimate?.shifts;
  return shifts ? scores.map((each, at) => each + shifts[slice.positions[at]!]!) : scores;
}

const COUNTS = ["documents", "attempted", "exact"];

/** Splits what a slice has for each of its documents by stratum. */
export function strataOf<T>(items: T[], { strata }: Slice) {
  let start = 0;
  return strata.map(({ size, weight }) => ({ weight, items: items.slice(start, (start += size)) }));
}

/** Over the parts that have a value. */
export function weightedMean(parts: { weight: number; value: number | null }[]): number | null {
  const known = parts.filter(({ value }) => value !== null);
  const total = sum(known.map(({ weight, value }) => weight * value!));
  return known.length ? total / sum(known.map(({ weight }) => weight)) : null;
}

/** Under a document mix, each figure is the weighted mean of the domains that have it. */
function weigh(results: DocumentResult[], slice: Slice): Summary {
  const parts = strataOf(results, slice).map(({ weight, items }) => ({
    weight,
    summary: summarize(items),
  }));
  const whole = summarize(results);
  const figures = (Object.keys(whole) as (keyof Summary)[]).filter(
    (name) => !COUNTS.includes(name),
  );
  const weighted = figures.map((name) => [
    name,
    weightedMean(
      parts.map(({ weight, summary }) => ({ weight, value: summary[name] as number | null })),
    ),
  ]);
  return { ...whole, ...Object.fromEntries(weighted) } as Summary;
}

/** The one way from a run to figures that may be shown. */
export function summaryOf(benchmark: Benchmark, run: Scores, slice: Slice): Summary {
  const shown = (summary: Summary) =>
    policyOf(benchmark).roundsFigures ? roundSummary(summary) : summary;
  // From the rounded figures: a mean of exact ones would tell on which side of a rounding they lie.
  if (run.repeats)
    return shown(meanSummary(run.repeats.map((each) => summaryOf(benchmark, each, slice))));
  const results = resultsOf(run, slice.positions);
  const summary = slice.mix.length ? weigh(results, slice) : summarize(results);
  if (!run.estimate || summary.valueF1 === null) return shown(summary);
  const weights = documentWeights(slice.strata);
  const shifts = slice.positions.map(
    (position, at) => weights[at]! * run.estimate!.shifts[position]!,
  );
  return shown({ ...summary, valueF1: summary.valueF1 + sum(shifts) });
}
