import type { Here } from "@/components/ui/url";
import type { Board } from "@/lib/leaderboard/rankings/board";
import type { BoardQuery } from "@/lib/leaderboard/rankings/query";

export interface BoardProps {
  board: Board;
  query: BoardQuery;
  here: Here;
}
