import { page } from "@/app/_lib/page";
import { SliceMenus } from "@/components/board/slice-bar";
import { MistakeFilters } from "@/components/mistakes/mistake-filters";
import { MistakesTable } from "@/components/mistakes/mistakes-table";
import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { withQuery } from "@/components/ui/url";
import { plural } from "@/lib/display";
import { readInput } from "@/lib/input";
import { mistakesQuerySchema, readMistakes } from "@/lib/leaderboard/faults/read-mistakes";
import { historyOf } from "@/lib/leaderboard/runs/submission";
import { namedRun, nameRuns } from "@/lib/leaderboard/scores/run-names";

export const metadata = { title: "A run’s mistakes" };

const MAX_OTHERS = 30;

export default page(async ({ viewer, params: { id }, query: search }) => {
  const query = readInput(mistakesQuerySchema, search);
  const view = await readMistakes(viewer, id, query);
  const { benchmark, standings, slice, run, other, total, documents } = view;
  const here = { path: `/submissions/${id}/mistakes`, query: search };
  const kept = { version: query.version, untimed: query.untimed || null, tag: slice.tags };

  const history = await historyOf(viewer, run.submission, standings);
  const offered = [
    ...history.slice(-MAX_OTHERS).reverse(),
    ...standings.current.slice(0, MAX_OTHERS),
  ];
  const all = [run, ...(other ? [other] : []), ...offered];
  const runs = [...new Map(all.map((each) => [each.submission.id, each])).values()];
  const names = nameRuns(runs.map(({ submission }) => namedRun(submission)));
  const others = runs.map(({ submission }, at): [string, string] => [submission.id, names[at]!]);
  const isFixed = other && query.change === "fixed";
  const size = `${plural(total, "value")} in ${plural(documents, "document")}`;
  return (
    <>
      <PageHeader
        above={
          <>
            <Link href={withQuery(`/benchmarks/${benchmark.slug}`, kept)}>{benchmark.name}</Link> /{" "}
            <Link href={withQuery(`/submissions/${id}`, kept)}>{names[0]}</Link>
          </>
        }
        title={
          other ? `${isFixed ? "Fixed" : "Broken"} since ${names[1]}` : `Mistakes of ${names[0]}`
        }
        actions={<SliceMenus catalog={standings.catalog} slice={slice} here={here} />}
      >
        <p role="status">
          {size}
          {other && ", of those that both runs attempted"}.{" "}
          {isFixed && `Each is shown as ${names[1]} had it wrong.`}
        </p>
      </PageHeader>
      <div className="card space-y-3">
        <MistakeFilters {...{ view, query, here }} others={others.slice(1)} />
        {view.rows.length ? (
          <MistakesTable
            view={view}
            run={{ id: isFixed ? other.submission.id : id, query: kept }}
          />
        ) : (
          <Empty title="No mistake matches" level={2}>
            <Link href={withQuery(here.path, kept, { tag: null })} className="button">
              Show every mistake
            </Link>
          </Empty>
        )}
        <Pager
          here={here}
          offset={query.offset}
          limit={query.limit}
          total={total}
          noun="mistakes"
        />
      </div>
    </>
  );
});
