import type { Viewer } from "@/lib/accounts/viewer";
import type { Slice } from "@/lib/leaderboard/scores/catalog";
import type { Run } from "@/lib/leaderboard/scores/runs";
import type { Standings } from "@/lib/leaderboard/rankings/standings";

export interface RepeatsProps {
  viewer: Viewer;
  standings: Standings;
  mean: Run;
  slice: Slice;
  /** The run whose page this is. */
  current?: string;
}
