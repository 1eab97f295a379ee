// What is stored. Each value carries its format's version, and is upgraded as it is read.
import type { ScoredDocument } from "../evaluate/score-prediction";
import type { BenchmarkDocument } from "../formats/benchmark/types";
import type { Change } from "../gold/changes";
import type { Check } from "../gold/check";
import type { GoldEdit } from "../gold/editing/types";
import type { Finding } from "../gold/lint/findings";
import type { FlagDetail, Question, QuestionSummary } from "../gold/question";
import type { Judgement } from "../judge/types";
import type { Problem, Prediction } from "../formats/predictions/types";
import type { ConfidenceFigures, DocumentResult, Trace } from "../scoring";
import { upgradeRanking, type FrozenRanking, type FrozenRow } from "./cited";
import { compress, jsonBytes, unpackJson } from "./packing";

type Stored = Record<string, unknown>;
type Marked = Stored & { $version?: number };

/**
 * `upgrades[n]` takes a value from version n + 1 to the next, so changing a format means adding
 * one. A value that names no version is of version 1.
 */
export function storedFormat<T extends object>(
  name: string,
  upgrades: ((value: Stored) => Stored)[] = [],
) {
  const version = upgrades.length + 1;
  const bytes = (value: T) => jsonBytes({ $version: version, ...value });
  return {
    bytes,
    pack: (value: T) => compress(bytes(value)),
    unpack(packed: Uint8Array | Uint8Array[]): T {
      const read = unpackJson<Marked | unknown[]>(packed);
      const marked: Marked = Array.isArray(read) ? { items: read } : read;
      const { $version: stored = 1, ...value } = marked;
      if (stored > version) throw new Error(`A stored ${name} is from a newer release.`);
      return upgrades.slice(stored - 1).reduce((each, upgrade) => upgrade(each), value) as T;
    },
  };
}

/** A list that is stored bare is of version 1. */
function listFormat<T>(name: string, upgrades?: Parameters<typeof storedFormat>[1]) {
  const format = storedFormat<{ items: T[] }>(name, upgrades);
  return {
    bytes: (items: T[]) => format.bytes({ items }),
    pack: (items: T[]) => format.pack({ items }),
    unpack: (packed: Uint8Array | Uint8Array[]) => format.unpack(packed).items,
  };
}

/**
 * A document is stored under a hash of its bytes, by which versions tell what has changed. So it
 * goes unmarked for as long as it is of version 1.
 */
export const documentFormat = {
  ...storedFormat<BenchmarkDocument>("document"),
  bytes: (document: BenchmarkDocument) => jsonBytes(document),
};

export const findingsFormat = listFormat<Finding>("list of findings");

export const changesFormat = listFormat<Change>("list of changes");

export const questionsFormat = listFormat<Question>("list of questions");

/** Version 1 did not say what is at stake, so it counts as not compared, and is compared again. */
function withStakes({ groups, ...summary }: Stored): Stored {
  const all = groups as { count: number; weight: number }[];
  const stakes = all.map(({ count }) => ({ count, outcomes: [] }));
  const weight = all.reduce((most, each) => Math.max(most, each.weight), 0);
  return { ...summary, runs: [], counts: [], stakes, habits: [], weight };
}

export const summaryFormat = storedFormat<QuestionSummary>("summary of questions", [withStakes]);

export const checkFormat = storedFormat<Check>("check");

export const flagFormat = storedFormat<FlagDetail>("flag");

export const editsFormat = listFormat<GoldEdit>("decision");

export const problemsFormat = listFormat<Problem>("list of problems");

export const judgementFormat = storedFormat<Judgement>("judgement");

export const predictionFormat = storedFormat<Prediction>("prediction");

export type ResultDetail = Omit<ScoredDocument, "trace" | "scores" | "returned"> &
  Pick<DocumentResult, "returned">;

export const resultFormat = storedFormat<ResultDetail>("result");

/** What is kept beside a result, to lay out its cells. */
export interface StoredTrace extends Trace {
  /** The order of cells that its decisions follow: see `CELL_LAYOUT`. */
  layout: number;
  judged: { goldPath: string; predictedPath: string; accepted: boolean; reason: string }[];
}

export const traceFormat = storedFormat<StoredTrace>("trace", [
  (trace) => ({ ...trace, layout: 1 }),
]);

/** Where the results lie that a scoring took over from earlier ones, by position. */
export interface Reused {
  places: [position: number, scoringId: string, sourcePosition: number][];
}

export const reusedFormat = storedFormat<Reused>("list of reused results");

interface FieldCounts {
  fields: string[];
  /** Where each document's numbers start in `counts`, and last where they end. */
  starts: number[];
  /** Four numbers a field: its place in `fields`, and its correct, expected and predicted cells. */
  counts: number[];
}

export const fieldCountsFormat = storedFormat<FieldCounts>("count of fields");

/** A slice's confidence figures, kept so that its scores are pooled only once. */
export const pooledFormat = storedFormat<{ figures: ConfidenceFigures | null }>("pool of scores");

export const citedRankingFormat = storedFormat<FrozenRanking>("cited ranking", [upgradeRanking]);

export const citedRowFormat = storedFormat<FrozenRow>("cited run");
