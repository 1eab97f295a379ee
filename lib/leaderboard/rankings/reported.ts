// A published table's rows. Their scores by document take the shape of a run's, so that the code
// that slices, resamples and pairs runs serves them too.
import { policyOf } from "../../accounts/policy";
import type { ScoresByDocument } from "../../benchmarks/reported";
import type {
  ReportedDocument,
  ReportedFigures,
  ReportedRun,
  ReportedSlices,
} from "../../formats/reported/types";
import type { DocumentResult } from "../../scoring";
import { figuresOf } from "../../store/figures";
import type { Benchmark, ReportedResult, System } from "../../store/generated/client";
import type { Catalog, Slice } from "../scores/catalog";
import { summaryOf, type Scores } from "../scores/runs";

export type StoredRow = ReportedResult & { profile: System };

/** A row, with its figures as the view asks for them: with or without the time limit. */
export interface Reported extends Omit<StoredRow, "slices" | "untimed" | "byDocument"> {
  slices: ReportedSlices;
  /** Where they are published for every document of the catalog. */
  scores?: Scores;
}

function resultOf(run: ReportedRun, at: number, records = 0): DocumentResult {
  return {
    status: "scored",
    valid: true,
    exact: true,
    valueF1: run.valueF1[at]!,
    cells: { correct: 0, expected: 0, predicted: 0 },
    word: null,
    page: null,
    records: { found: 0, expected: records },
    perfectRecords: run.perfectRecords?.[at],
    costUsd: null,
    latencyMs: null,
    pages: null,
  };
}

function scoresOn(
  row: StoredRow,
  { benchmark, documents }: Catalog,
  listed: ReportedDocument[],
): Scores | undefined {
  const stored = row.byDocument as ScoresByDocument | null;
  if (!stored || !policyOf(benchmark).showsDetail || stored.names.length !== documents.length)
    return undefined;
  const places = new Map(stored.names.map((name, at) => [name, at]));
  if (!documents.every(({ name }) => places.has(name))) return undefined;
  const records = new Map(listed.map(({ name, records }) => [name, records]));
  const repeats = stored.runs.map((run, repeat) => ({
    // Caches know scores by this, and a new table raises the revision.
    scoringId: JSON.stringify([benchmark.id, benchmark.revision, row.system, repeat]),
    figures: figuresOf(
      documents.map(({ name }) => resultOf(run, places.get(name)!, records.get(name))),
    ),
    timeLimitSeconds: null,
  }));
  return repeats.length > 1 ? { ...repeats[0]!, repeats } : repeats[0];
}

export const slicesOf = (row: StoredRow, isUntimed: boolean) =>
  (isUntimed ? (row.untimed ?? {}) : row.slices) as ReportedSlices;

export function reportedOn(
  rows: StoredRow[],
  catalog: Catalog,
  listed: ReportedDocument[] = [],
  isUntimed = false,
): Reported[] {
  return rows.map((row) => ({
    ...row,
    slices: slicesOf(row, isUntimed),
    scores: isUntimed ? undefined : scoresOn(row, catalog, listed),
  }));
}

/**
 * Authors state figures for the whole and for single slices. Any other slice has them only where
 * they also publish scores by document.
 */
export function reportedFigures(
  benchmark: Benchmark,
  { slices, scores }: Reported,
  slice: Slice,
): ReportedFigures | null {
  const { tags, mix, positions } = slice;
  const stated = tags.length <= 1 && !mix.length ? slices[tags[0] ?? ""] : undefined;
  if (!scores || !positions.length) return stated ?? null;
  const { valueF1, perfectRate, perfectRecords, documents } = summaryOf(benchmark, scores, slice);
  return { valueF1, perfectRate, perfectRecords, documents, ...stated };
}
