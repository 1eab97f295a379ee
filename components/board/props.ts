import type { Here } from "@/components/ui/url";
import type { Board } from "@/lib/leaderboard/board";
import type { BoardQuery } from "@/lib/leaderboard/query";

export interface BoardProps {
  board: Board;
  query: BoardQuery;
  here: Here;
}
