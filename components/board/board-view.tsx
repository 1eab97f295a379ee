import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { varied } from "@/components/ui/url";
import { plural } from "@/lib/display";
import { columnsOf } from "@/lib/leaderboard/rankings/columns";
import { CONFIDENCE_METRICS, MAX_COMPARED, METRICS } from "@/lib/leaderboard/scores/figures";
import { MIN_DOCUMENTS_TO_TELL } from "@/lib/stats/sample";
import { ChartPanel } from "./chart-panel";
import { Highlights } from "./highlights";
import type { BoardProps } from "./props";
import { Source } from "./provenance";
import { RankingTable } from "./ranking-table";
import { rowsOf } from "./rows";
import { axisName, sliceText } from "./slice-bar";
import { ColumnsMenu, SearchBox } from "./table-tools";
import { Tray } from "./tray";

function Nobody({ board: { benchmark, standings, ranked, slice } }: BoardProps) {
  const base = `/benchmarks/${benchmark.slug}`;
  if (ranked.length || slice.tags.length || standings.timeLimit === "lifted")
    return (
      <Empty title={ranked.length ? "No system matches" : "There are no figures for this view"}>
        <p>
          <Link href={base}>Show the whole ranking</Link>
        </p>
      </Empty>
    );
  return (
    <Empty title="No run is ranked here yet">
      <p>
        {standings.version ? (
          <Link href={`${base}/submit`}>Submit the first run</Link>
        ) : (
          "This site does not take runs for this benchmark yet."
        )}
      </p>
    </Empty>
  );
}

function Footnotes({
  board: { benchmark, standings, ranking, showsPaper, shown, slice },
  query,
  here,
}: BoardProps) {
  const unranked = showsPaper ? 0 : ranking.unranked.length;
  const isNarrowed =
    slice.tags.length > 0 || slice.mix.length > 0 || standings.timeLimit === "lifted";
  const listed = new Set(
    [...ranking.entries, ...ranking.unranked, ...ranking.apart].map(({ systemSlug }) => systemSlug),
  );
  const absent = isNarrowed
    ? standings.reported.filter(({ profile }) => !listed.has(profile.slug)).length
    : 0;
  return (
    <div className="space-y-1 text-xs text-soft wrap-anywhere empty:hidden">
      {shown.some(({ interval }) => interval) && (
        <p className="max-sm:hidden">
          The whisker on a bar is its 95% interval: how far other documents of this kind could move
          the score.
        </p>
      )}
      {shown.some(({ reported }) => reported) && (
        <p>
          Reported figures are from <Source source={standings.reported[0]!.source} />.
          {(standings.version?.number ?? 1) > 1 &&
            " They were measured on their authors' ground truth, so corrections made here do not move them."}
        </p>
      )}
      {unranked > 0 && (
        <p>
          Its authors leave {plural(unranked, "more system")} out of the ranking.{" "}
          <Link href={varied(here, { unranked: !query.unranked || null })} scroll={false}>
            {query.unranked ? "Hide" : "Show"} {unranked === 1 ? "it" : "them"}
          </Link>
        </p>
      )}
      {absent > 0 && (
        <p>
          {plural(absent, "reported system is", "reported systems are")} left out, because no
          figures are published for this view.
        </p>
      )}
      {benchmark.hidden && (
        <p>
          The answers are hidden, so figures are rounded to a tenth of a point, and only large
          domains can be viewed apart.
        </p>
      )}
      {standings.version && !showsPaper && (
        <details>
          <summary className="py-1">Details</summary>
          Signature: <code>{standings.version.signature}</code>
        </details>
      )}
    </div>
  );
}

function PaperSwitch({ board: { hasPaper, showsPaper, standings }, here }: BoardProps) {
  if (!hasPaper) return null;
  const choice = (table: string, label: string) => (
    <Link
      href={varied(here, { table, sort: null, columns: null })}
      scroll={false}
      aria-current={showsPaper === (table === "paper")}
      className="chip"
    >
      {label}
    </Link>
  );
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      {standings.version && (
        <nav aria-label="Which figures" className="segments">
          {choice("scored", `Scored here (${standings.current.length})`)}
          {choice("paper", `From the paper (${standings.reported.length})`)}
        </nav>
      )}
      <p className="aside">
        The paper divides by every key of a schema, so its figures cannot be ranked with runs that
        are scored here.
      </p>
    </div>
  );
}

function Ranking(props: BoardProps) {
  const { board, query, here } = props;
  const { benchmark, standings, slice, matching, ranked, figure, sorting } = board;
  const chosen = columnsOf(board, query.columns);
  const options = [
    ...chosen.axes.map(({ axis, chosen }) => ({
      id: `by:${axis}`,
      label: `By ${axisName(axis)}`,
      chosen,
    })),
    ...chosen.metrics.map(({ name, chosen }) => ({ id: name, label: METRICS[name].label, chosen })),
    ...chosen.confidence.map(({ name, chosen }) => ({
      id: name,
      label: CONFIDENCE_METRICS[name].label,
      chosen,
    })),
  ];
  const tools = ranked.length > 0 && (
    <div className="flex gap-2 print:hidden">
      <SearchBox here={here} />
      {options.length > 0 && <ColumnsMenu here={here} columns={options} />}
    </div>
  );
  const size = slice.positions.length;
  const tooFew =
    size > 0 && size < MIN_DOCUMENTS_TO_TELL
      ? " That is too few to tell systems apart with confidence."
      : "";
  return (
    <Section
      title="Ranking"
      aside={tools}
      note={`${sliceText(standings.catalog, slice)}.${tooFew} Tick rows to compare them.`}
    >
      {matching.length ? (
        <RankingTable
          slug={benchmark.slug}
          {...rowsOf(props, chosen)}
          {...{ figure, sorting, here }}
        />
      ) : (
        <Nobody {...props} />
      )}
      <Pager
        here={here}
        offset={query.offset}
        limit={query.limit}
        total={matching.length}
        noun="systems"
      />
      <Footnotes {...props} />
    </Section>
  );
}

/** The answers, the chart and the ranking. `ticked` holds the ids in the address. */
export function BoardView({ ticked, ...props }: BoardProps & { ticked: string[] }) {
  const { board, query } = props;
  const { benchmark, standings, ranking, slice } = board;
  const inAddress = ticked
    .flatMap((id) => ranking.find(id) ?? [])
    .slice(0, MAX_COMPARED)
    .map(({ id, system }) => ({ id, system }));
  const unscored = standings.version?.status === "live" ? standings.unscored.length : 0;
  return (
    <>
      <PaperSwitch {...props} />
      <Highlights board={board} />
      <div className="flex flex-col gap-4 max-sm:flex-col-reverse">
        <ChartPanel {...props} />
        <Ranking {...props} />
      </div>
      {unscored > 0 && (
        <Notice tone="warn">
          {plural(unscored, "published run has", "published runs have")} no score on this version,
          and so no row.
        </Notice>
      )}
      <Tray
        slug={benchmark.slug}
        inAddress={inAddress}
        view={{
          tag: slice.tags,
          mix: query.mix.join(","),
          version: query.version,
          untimed: query.untimed || null,
        }}
      />
    </>
  );
}
