import { page } from "@/app/_lib/page";
import { SliceBar, sliceText } from "@/components/board/slice-bar";
import { ByDocument, ByField } from "@/components/compare/documents";
import { Differences, SideBySide } from "@/components/compare/figures";
import { BySlice } from "@/components/compare/slices";
import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { varied, withQuery } from "@/components/ui/url";
import { can } from "@/lib/accounts/access";
import { readInput } from "@/lib/input";
import { compareFields, readComparison } from "@/lib/leaderboard/compare";
import { compareQuerySchema, pagingSchema } from "@/lib/leaderboard/query";

export const metadata = { title: "Compare" };

export default page(async ({ viewer, query }) => {
  const { ids, offset, ...wanted } = readInput(
    compareQuerySchema.extend(pagingSchema(100).shape),
    query,
  );
  if (ids.length < 2) {
    return (
      <Empty title="Choose systems to compare" level={1}>
        <p>
          Open <Link href="/">a benchmark’s board</Link>, tick two to six rows, and press Compare.
        </p>
      </Empty>
    );
  }
  const comparison = await readComparison(viewer, ids, wanted);
  const { benchmark, standings, names, slice } = comparison;
  const here = { path: "/compare", query };
  const detailed = can.seeDetail(viewer, benchmark);
  return (
    <>
      <header className="space-y-1">
        <p className="text-xs">
          <Link href={withQuery(`/benchmarks/${benchmark.slug}`, query, { offset: null })}>
            {benchmark.name}
          </Link>
        </p>
        <h1>{names.length === 2 ? names.join(" against ") : `${names.length} systems compared`}</h1>
        <p className="text-soft">
          {sliceText(standings.catalog, slice)}.{" "}
          {slice.mix.length > 0 && (
            <>
              The weights apply to the figures and their differences.{" "}
              <Link href={varied(here, { mix: null })}>Remove them.</Link>
            </>
          )}
        </p>
        <SliceBar catalog={standings.catalog} slice={slice} here={here} />
      </header>
      <div className={`grid gap-8 ${names.length <= 3 ? "lg:grid-cols-2" : ""}`}>
        <SideBySide comparison={comparison} />
        <Differences comparison={comparison} />
      </div>
      {detailed && <ByDocument comparison={comparison} here={here} offset={offset} />}
      <div className={`grid gap-8 ${names.length <= 3 ? "xl:grid-cols-2" : ""}`}>
        <BySlice comparison={comparison} here={here} />
        {detailed && (
          <ByField
            comparison={comparison}
            here={here}
            fields={await compareFields(comparison, 15)}
          />
        )}
      </div>
    </>
  );
});
