import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { BoardView } from "@/components/board/board-view";
import { Filters } from "@/components/board/filters";
import { HardestDocuments } from "@/components/board/hardest-documents";
import { FieldsTable } from "@/components/submission/diagnosis";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { can } from "@/lib/accounts/access";
import { plural } from "@/lib/display";
import { axisOf } from "@/lib/formats/tags";
import { detailsOf } from "@/lib/leaderboard/runs/diagnosis";
import { worstFields } from "@/lib/evaluate/field-totals";
import { MAX_COMPARED } from "@/lib/leaderboard/scores/figures";
import { benchmarkMetadata, loadBoard } from "../../load";

const LISTED = 10;

export const generateMetadata = benchmarkMetadata("A domain of ");

export default page(async (context) => {
  const { slug, domain } = context.params;
  const path = `/benchmarks/${slug}/domains/${domain}`;
  const { props, header, ticked } = await loadBoard(context, path, [
    `domain:${decodeURIComponent(domain)}`,
  ]);
  const { benchmark, standings, ranking, slice, matching } = props.board;
  const attempted = can.seeDetail(context.viewer, benchmark)
    ? matching.filter((entry) => entry.attempted)
    : [];
  const leaders = attempted.slice(0, MAX_COMPARED).map((entry) => ranking.runOf(entry)!);
  const ids = leaders.map(({ submission }) => submission.id).join(",");
  const details = await Promise.all(leaders.map((run) => detailsOf(run, slice)));
  const missed = worstFields(details.flat(), LISTED);
  const label = standings.catalog.label(slice.tags.find((tag) => axisOf(tag) === "domain")!);
  return (
    <>
      <BenchmarkHeader
        {...header}
        tab="Ranking"
        title={`Which system is best on ${label} documents?`}
        above={<Link href={`/benchmarks/${slug}`}>{benchmark.name}</Link>}
      />
      <div className="flex">
        <Filters {...props} />
      </div>
      <BoardView {...props} ticked={ticked} />
      {leaders.length > 0 && <HardestDocuments {...props} runs={leaders} />}
      {missed.length > 0 && (
        <Section
          title="Most-missed fields"
          note={`Values, summed over the leading ${plural(leaders.length, "system")}.`}
        >
          <FieldsTable
            label="Most-missed fields"
            fields={missed}
            to={{ path: "/compare/document", query: { ids, version: props.query.version } }}
          />
        </Section>
      )}
    </>
  );
});
