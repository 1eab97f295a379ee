import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { SliceBar } from "@/components/board/slice-bar";
import { boardKinds } from "@/components/mistakes/board-kinds";
import { reading } from "@/components/mistakes/run-mistakes";
import { Link } from "@/components/ui/link";
import { soon } from "@/components/ui/soon";
import { can, findBenchmark, notFound } from "@/lib/accounts/access";
import { limitRate } from "@/lib/accounts/rate-limits";
import { benchmarkMetadata, loadBoard } from "../load";

export const generateMetadata = benchmarkMetadata("Mistakes on ");

export default page(async (context) => {
  const { viewer, params } = context;
  if (!can.seeDetail(viewer, await findBenchmark(viewer, params.slug))) throw notFound("page");
  await limitRate("costly requests", viewer);
  const ofRuns = { ...context, query: { ...context.query, table: "scored" } };
  const { props, header } = await loadBoard(ofRuns, `/benchmarks/${params.slug}/mistakes`);
  const { board, query, here } = props;
  const { standings, slice } = board;
  const kept = { version: query.version, untimed: query.untimed || null, tag: slice.tags };
  return (
    <>
      <BenchmarkHeader {...header} tab="Mistakes">
        What each system gets wrong, and how.{" "}
        {can.review(viewer, board.benchmark) && (
          <Link href={`/benchmarks/${params.slug}/truth`} className="link underline">
            Look for values on which they agree against the ground truth.
          </Link>
        )}
      </BenchmarkHeader>
      <SliceBar catalog={standings.catalog} slice={slice} here={here} />
      {await soon(boardKinds(viewer, standings, slice, kept), reading)}
    </>
  );
});
