import { page } from "@/app/_lib/page";
import { ContextualTable } from "@/components/benchmark/contextual-table";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { BoardView } from "@/components/board/board-view";
import { HeatMap } from "@/components/board/heat-map";
import { SliceBar } from "@/components/board/slice-bar";
import { benchmarkMetadata, loadBoard } from "./load";

export const generateMetadata = benchmarkMetadata();

export default page(async (context) => {
  const { board, query, header, here } = await loadBoard(context);
  const { catalog } = board.standings;
  return (
    <>
      <div className="mb-3 space-y-2">
        <BenchmarkHeader {...header} tab="Board" />
        <SliceBar catalog={catalog} slice={board.slice} here={here} />
      </div>
      <BoardView board={board} query={query} here={here} />
      {catalog.axes[0] && <HeatMap board={board} axis={catalog.axes[0]} version={query.version} />}
      {board.benchmark.slug === "contextual" && <ContextualTable />}
    </>
  );
});
