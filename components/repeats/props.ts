import type { Viewer } from "@/lib/accounts/viewer";
import type { Slice } from "@/lib/leaderboard/catalog";
import type { Run } from "@/lib/leaderboard/runs";
import type { Standings } from "@/lib/leaderboard/standings";

export interface RepeatsProps {
  viewer: Viewer;
  standings: Standings;
  mean: Run;
  slice: Slice;
  /** The run whose page this is. */
  current?: string;
}
