import { withQuery, type Changes } from "@/components/ui/url";
import type { Standings } from "@/lib/leaderboard/rankings/standings";
import type { Snapshot } from "@/lib/leaderboard/views/snapshot";

/** A system's page, with its standing on this board in view. */
export const systemHref = (system: string, board: string, table?: string) =>
  withQuery(`/systems/${system}`, { board, table });

/** The `table` with which a board's address shows these standings, whatever it opens on. */
export const tableIn = ({ table }: Standings) => (table?.rules ? "paper" : undefined);

/** What a view's links need. */
export interface Links {
  board: string;
  /** Opens a run's page on the same documents. */
  runQuery: Changes;
}

export const linksOf = ({ benchmark, tags, untimed }: Snapshot, version?: number): Links => ({
  board: benchmark.slug,
  runQuery: { tag: tags, version, untimed: untimed || null },
});
