import { page } from "@/app/_lib/page";
import { DocumentsTable } from "@/components/benchmark/documents-table";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { BoardView } from "@/components/board/board-view";
import { SliceBar } from "@/components/board/slice-bar";
import { FieldsTable } from "@/components/submission/diagnosis";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { can } from "@/lib/accounts/access";
import { plural } from "@/lib/display";
import { axisOf } from "@/lib/formats/tags";
import { documentDifficulty } from "@/lib/leaderboard/breakdowns";
import { detailsOf, worstFields } from "@/lib/leaderboard/diagnosis";
import { MAX_COMPARED } from "@/lib/leaderboard/metrics";
import { benchmarkMetadata, loadBoard } from "../../load";

const LISTED = 10;

export const generateMetadata = benchmarkMetadata("A domain of ");

export default page(async (context) => {
  const { domain } = context.params;
  const { board, query, header, here } = await loadBoard(context, `/domains/${domain}`, [
    `domain:${decodeURIComponent(domain)}`,
  ]);
  const { benchmark, standings, ranking, slice } = board;
  const detailed = can.seeDetail(context.viewer, benchmark);
  const leaders = detailed
    ? ranking.entries.flatMap((entry) => ranking.runOf(entry) ?? []).slice(0, MAX_COMPARED)
    : [];
  const ids = leaders.map(({ submission }) => submission.id).join(",");
  const missed = worstFields(
    (await Promise.all(leaders.map((run) => detailsOf(run, slice)))).flat(),
    LISTED,
  );
  const allDocuments = (
    <Link
      href={withQuery(`/benchmarks/${benchmark.slug}/documents`, {
        tag: slice.tags,
        version: query.version,
      })}
      className="link text-xs"
    >
      All {plural(slice.positions.length, "document")}
    </Link>
  );
  return (
    <>
      <div className="mb-3 space-y-2">
        <BenchmarkHeader {...header} tab="Slices" />
        <h2 className="text-xl">
          {standings.catalog.label(slice.tags.find((tag) => axisOf(tag) === "domain")!)}
        </h2>
        {detailed && (
          <SliceBar catalog={standings.catalog} slice={slice} here={here} without="domain" />
        )}
      </div>
      <BoardView board={board} query={query} here={here} />
      {detailed && (
        <div className="grid gap-8 xl:grid-cols-[3fr_2fr]">
          <Section
            title="Hardest documents"
            note="By the mean value F1 of the ranked systems that attempted them."
            aside={allDocuments}
          >
            <DocumentsTable
              standings={standings}
              rows={documentDifficulty(board).slice(0, LISTED)}
              version={query.version}
            />
          </Section>
          {missed.length > 0 && (
            <Section
              title="Most-missed fields"
              note={`Cells, summed over the leading ${plural(leaders.length, "system")}.`}
            >
              <FieldsTable
                label="Most-missed fields"
                fields={missed}
                to={{ path: "/compare/document", query: { ids, version: query.version } }}
              />
            </Section>
          )}
        </div>
      )}
    </>
  );
});
