import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { Collapse } from "@/components/board/collapse";
import { HeatMap } from "@/components/board/heat-map";
import { SliceBar } from "@/components/board/slice-bar";
import { Empty } from "@/components/ui/empty";
import { Pager } from "@/components/ui/pager";
import { can } from "@/lib/accounts/access";
import { benchmarkMetadata, loadBoard } from "../load";

export const generateMetadata = benchmarkMetadata("Slices of ");

export default page(async (context) => {
  const { board, query, header, here } = await loadBoard(context, "/slices");
  const { catalog } = board.standings;
  return (
    <>
      <BenchmarkHeader {...header} tab="Slices" />
      <SliceBar catalog={catalog} slice={board.slice} here={here} />
      {!board.shown.length && (
        <Empty
          title="Nobody is ranked here yet"
          level={2}
          children={<p>Heat maps appear once a run is published.</p>}
        />
      )}
      {can.seeDetail(context.viewer, board.benchmark) && (
        <div className="grid gap-8 empty:hidden lg:grid-cols-2">
          <Collapse board={board} kind="breadth" />
          <Collapse board={board} kind="length" />
        </div>
      )}
      {catalog.axes.map((axis) => (
        <HeatMap key={axis} board={board} axis={axis} version={query.version} />
      ))}
      <Pager
        here={here}
        offset={query.offset}
        limit={query.limit}
        total={board.matching.length}
        noun="systems"
      />
    </>
  );
});
