import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { Collapse } from "@/components/board/collapse";
import { HeatMap } from "@/components/board/heat-map";
import { BriefProvenance } from "@/components/board/provenance";
import { SliceBar } from "@/components/board/slice-bar";
import { TableSwitch } from "@/components/board/table-switch";
import { Empty } from "@/components/ui/empty";
import { Pager } from "@/components/ui/pager";
import { can } from "@/lib/accounts/access";
import { benchmarkMetadata, loadBoard } from "../load";

const SYSTEMS = 20;

export const generateMetadata = benchmarkMetadata("Breakdown of ");

export default page(async (context) => {
  const paged = { ...context, query: { limit: String(SYSTEMS), ...context.query } };
  const { props, header } = await loadBoard(paged, `/benchmarks/${context.params.slug}/slices`);
  const { board, query, here } = props;
  const { catalog } = board.standings;
  return (
    <>
      <BenchmarkHeader {...header} tab="Breakdown">
        <BriefProvenance board={board}>
          How the systems do on each kind of document. A deeper colour is a higher score.
        </BriefProvenance>
      </BenchmarkHeader>
      <TableSwitch {...props} />
      <SliceBar catalog={catalog} slice={board.slice} here={here} />
      {!board.shown.length && (
        <Empty title="There are no figures for this view" level={2}>
          <p>They appear once a run is published.</p>
        </Empty>
      )}
      <div className="flex flex-wrap gap-4">
        {catalog.axes.map((axis) => (
          <HeatMap key={axis} {...props} axis={axis} />
        ))}
      </div>
      <Pager
        here={here}
        offset={query.offset}
        limit={query.limit}
        total={board.matching.length}
        noun="systems"
      />
      {can.seeDetail(context.viewer, board.benchmark) && (
        <div className="grid gap-4 empty:hidden lg:grid-cols-2">
          <Collapse board={board} kind="breadth" />
          <Collapse board={board} kind="length" />
        </div>
      )}
    </>
  );
});
