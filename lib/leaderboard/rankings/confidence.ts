import pMap from "p-map";
import { policyOf } from "../../accounts/policy";
import type { ConfidenceFigures } from "../../scoring";
import type { Benchmark } from "../../store/generated/client";
import type { Entry } from "./entries";
import { CONFIDENCE_NAMES, type ConfidenceName } from "../scores/figures";
import type { Ranking } from "./ranking";
import { confidenceOf, statesConfidence } from "../confidence/pooled";

export type ConfidenceByEntry = Map<Entry, ConfidenceFigures | null>;

/** Two runs at a time, so that other pages get their turn. */
export async function confidenceOfEntries(
  benchmark: Benchmark,
  ranking: Ranking,
  entries: Entry[],
): Promise<ConfidenceByEntry> {
  async function measure(entry: Entry) {
    const run = ranking.runOf(entry);
    return [entry, run ? await confidenceOf(benchmark, run, ranking.slice) : null] as const;
  }
  return new Map(await pMap(entries, measure, { concurrency: 2 }));
}

function publishedFigure({ reported }: Entry, name: ConfidenceName): number | null {
  if (name === "coverage") return reported?.confidenceCoverage ?? null;
  return name === "augrc" ? (reported?.augrc ?? null) : null;
}

/** What was measured here, else what the entry's authors publish. */
export function confidenceFigure(measured: ConfidenceByEntry, entry: Entry, name: ConfidenceName) {
  const figures = measured.get(entry);
  return figures ? figures[name] : publishedFigure(entry, name);
}

/** The figures that some entry has, found without pooling any scores. */
export function confidenceWithData(benchmark: Benchmark, ranking: Ranking, entries: Entry[]) {
  const runs = entries.flatMap((entry) => ranking.runOf(entry) ?? []);
  if (policyOf(benchmark).showsDetail && runs.some(statesConfidence)) return CONFIDENCE_NAMES;
  return CONFIDENCE_NAMES.filter((name) => entries.some((entry) => publishedFigure(entry, name)));
}
