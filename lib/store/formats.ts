// What is stored of a run. Each value carries its format's version, and is upgraded as it is read.
import type { ScoredDocument } from "../evaluate/score-prediction";
import type { Prediction } from "../formats/predictions/types";
import type { ConfidenceFigures, DocumentResult, Trace } from "../scoring";
import { upgradeRanking, type FrozenRanking, type FrozenRow } from "./cited";
import { compress, jsonBytes, unpackJson } from "./packing";

type Stored = Record<string, unknown>;

/**
 * `upgrades[n]` takes a value from version n + 1 to the next, so changing a format means adding
 * one. A value that names no version is of version 1.
 */
function storedFormat<T extends object>(
  name: string,
  upgrades: ((value: Stored) => Stored)[] = [],
) {
  const version = upgrades.length + 1;
  const bytes = (value: T) => jsonBytes({ $version: version, ...value });
  return {
    bytes,
    pack: (value: T) => compress(bytes(value)),
    unpack(packed: Uint8Array | Uint8Array[]): T {
      const { $version: stored = 1, ...value } = unpackJson<Stored & { $version?: number }>(packed);
      if (stored > version) throw new Error(`A stored ${name} is from a newer release.`);
      return upgrades.slice(stored - 1).reduce((each, upgrade) => upgrade(each), value) as T;
    },
  };
}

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
