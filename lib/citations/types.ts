import type { Standing } from "../leaderboard/rankings/entries";
import type { Kind } from "../leaderboard/rankings/kinds";
import type { MetricName } from "../leaderboard/scores/figures";
import type { FrozenEntry, FrozenPlace, FrozenRanking, FrozenRow } from "../store/cited";
import type { Benchmark } from "../store/generated/client";

export interface CitedRow extends FrozenRow {
  entry: FrozenEntry & { kind: Kind; standing: Standing };
}

export interface CitedPlace extends FrozenPlace {
  /** A run that has been withdrawn, hidden or deleted has none. */
  row?: CitedRow;
}

/** A frozen ranking, less what may no longer be shown. */
export interface Citation extends FrozenRanking {
  id: string;
  createdAt: Date;
  /** As it is now. */
  benchmark: Benchmark;
  filter: { q: string; category: string; kind?: Kind };
  metrics: MetricName[];
  chart: { x: MetricName; y: MetricName } | null;
  places: CitedPlace[];
  /** What has become of its figures, if the answers have been hidden since. */
  concealed?: "rounded" | "withheld";
}
