import type { ReactNode } from "react";
import type { PageContext } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { BoardSwitch } from "@/components/board/board-switch";
import { BoardView } from "@/components/board/board-view";
import { BuyerPanel, WeightsNotice } from "@/components/board/buyer-panel";
import { Filters } from "@/components/board/filters";
import { Provenance } from "@/components/board/provenance";
import { listBoards } from "@/lib/leaderboard/board-list";
import { loadBoard } from "./load";

/** A benchmark's ranking, at its own address or as the home page. */
export async function rankingPage(
  context: PageContext,
  home?: { title: string; notice: ReactNode },
) {
  const { props, header, ticked } = await loadBoard(context, home && "/");
  const { board } = props;
  return (
    <>
      {home?.notice}
      <BenchmarkHeader {...header} tab="Ranking" title={home?.title}>
        <Provenance board={board} />
      </BenchmarkHeader>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-3">
        <BoardSwitch boards={await listBoards(context.viewer)} current={board.benchmark.slug} />
        <Filters {...props} />
      </div>
      <WeightsNotice {...props} />
      <BoardView {...props} ticked={ticked} />
      {board.ranked.length > 0 && !board.showsPaper && <BuyerPanel {...props} />}
    </>
  );
}
