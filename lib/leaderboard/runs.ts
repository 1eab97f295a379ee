import { LRUCache } from "lru-cache";
import type { VersionInfo } from "../benchmarks/versions";
import {
  DOCUMENT_SCORES,
  POOLED_SCORES,
  spreadCost,
  summarize,
  type DocumentResult,
  type Summary,
} from "../scoring";
import { singleton } from "../singleton";
import { db } from "../store/client";
import { allResults, packFigures, resultAt, unpackFigures } from "../store/figures";
import type { Benchmark, Submission } from "../store/generated/client";
import type { Slice } from "./catalog";

const MB = 1 << 20;

/** A scored submission, with its figures for every document. */
export interface Run {
  submission: Submission;
  scoringId: string;
  figures: Float64Array;
  /** Its cost was given only as a total, and spread over its documents. */
  costSpread: boolean;
}

// A scoring's figures never change, so they are fetched once.
const figuresById = singleton(
  "figures",
  () =>
    new LRUCache<string, Float64Array>({
      maxSize: 256 * MB,
      sizeCalculation: (figures) => figures.byteLength + 1,
    }),
);

export async function loadRuns(submissions: Submission[], version: VersionInfo): Promise<Run[]> {
  const scorings = await db().scoring.findMany({
    where: {
      versionId: version.id,
      status: "scored",
      ...(submissions.length < 100 && { submissionId: { in: submissions.map(({ id }) => id) } }),
    },
    select: { id: true, submissionId: true },
  });
  const scoringOf = new Map(scorings.map(({ id, submissionId }) => [submissionId, id]));
  const loaded = new Map(
    submissions.flatMap(({ id }) => scoringOf.get(id) ?? []).map((id) => [id, figuresById.get(id)]),
  );
  const missing = [...loaded].flatMap(([id, figures]) => (figures ? [] : id));
  for (const { id, figures } of missing.length
    ? await db().scoring.findMany({
        where: { id: { in: missing } },
        select: { id: true, figures: true },
      })
    : []) {
    figuresById.set(id, loaded.set(id, unpackFigures(figures!)).get(id));
  }
  const totalled = submissions.flatMap(({ totalCost, uploadId }) =>
    totalCost === null ? [] : uploadId,
  );
  const uploads = totalled.length
    ? await db().upload.findMany({
        where: { id: { in: totalled } },
        select: { id: true, matched: true, meanPages: true },
      })
    : [];
  const uploadOf = new Map(uploads.map((upload) => [upload.id, upload]));
  return submissions.flatMap((submission) => {
    const scoringId = scoringOf.get(submission.id) ?? "";
    const figures = loaded.get(scoringId);
    if (!figures) return [];
    const { results, spread } = spreadCost(
      submission.totalCost === null ? [] : allResults(figures),
      submission.totalCost,
      uploadOf.get(submission.uploadId),
    );
    return {
      submission,
      scoringId,
      figures: spread ? unpackFigures(packFigures(results)) : figures,
      costSpread: spread,
    };
  });
}

export const resultsOf = ({ figures }: Run, positions: number[]): DocumentResult[] =>
  positions.map((position) => resultAt(figures, position));

export const scoresOf = (run: Run, { positions }: Slice) =>
  resultsOf(run, positions).map(({ valueF1 }) => valueF1);

const COUNTS = ["documents", "attempted", "exact"];

/** Under a document mix, each figure is the weighted mean of the domains that have it. */
function weigh(results: DocumentResult[], { strata }: Slice): Summary {
  let start = 0;
  const parts = strata.map(({ size, weight }) => ({
    weight,
    summary: summarize(results.slice(start, (start += size))),
  }));
  const whole = summarize(results);
  const figures = (Object.keys(whole) as (keyof Summary)[]).filter(
    (name) => !COUNTS.includes(name),
  );
  const weighted = figures.map((name) => {
    const known = parts.filter(({ summary }) => summary[name] !== null);
    const total = known.reduce(
      (sum, { weight, summary }) => sum + weight * (summary[name] as number),
      0,
    );
    return [name, known.length ? total / known.reduce((sum, { weight }) => sum + weight, 0) : null];
  });
  return { ...whole, ...Object.fromEntries(weighted) } as Summary;
}

/** With hidden answers, every figure that depends on the gold is rounded to a tenth of a point. */
export function roundIfHidden<T extends number | null>(benchmark: Benchmark, figure: T): T {
  // Adding zero drops the sign of a negative zero, which would tell on which side the figure lay.
  return (benchmark.hidden && figure !== null ? Math.round(figure * 1000) / 1000 + 0 : figure) as T;
}

const SCORES = Object.keys({ ...DOCUMENT_SCORES, ...POOLED_SCORES }) as (
  keyof typeof DOCUMENT_SCORES | keyof typeof POOLED_SCORES
)[];

/** The one way from a run to figures that may be shown. */
export function summaryOf(benchmark: Benchmark, run: Run, slice: Slice): Summary {
  const results = resultsOf(run, slice.positions);
  const summary = slice.mix.length ? weigh(results, slice) : summarize(results);
  if (!benchmark.hidden) return summary;
  // A submitter chooses the costs, so cost per correct value would spell out any document's count
  // of correct cells.
  return {
    ...summary,
    ...Object.fromEntries(SCORES.map((name) => [name, roundIfHidden(benchmark, summary[name])])),
    costPerCorrect: null,
  };
}
