import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { varied } from "@/components/ui/url";
import { plural } from "@/lib/display";
import { columnsOf, type ColumnChoices } from "@/lib/leaderboard/views/columns";
import { CONFIDENCE_METRICS, MAX_COMPARED, METRICS } from "@/lib/leaderboard/scores/figures";
import { snapshotOf } from "@/lib/leaderboard/views/snapshot";
import { viewOf, type View } from "@/lib/leaderboard/views/view";
import { WeightsNotice } from "./buyer-panel";
import { ChartPanel } from "./chart-panel";
import { DrillDown } from "./drill-down";
import { Filters } from "./filters";
import { Highlights } from "./highlights";
import type { BoardProps } from "./props";
import { linksOf, type Links } from "./links";
import { Notes } from "./notes";
import { RankingTable } from "./ranking-table";
import { Share } from "./share";
import { sliceHref } from "./slice-href";
import { axisName } from "../../lib/formats/names/tags";
import { ColumnsMenu, SearchBox } from "./table-tools";
import { TableKey } from "./table-key";
import { TableSwitch } from "./table-switch";
import { Tray } from "./tray";

const SHORT_TABLE = 12;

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

interface RankingProps extends BoardProps {
  view: View;
  links: Links;
  choices: ColumnChoices;
}

function UnrankedSwitch({ board: { ranking }, query, here }: BoardProps) {
  const { length } = ranking.unranked;
  if (!length) return null;
  return (
    <p className="print:hidden">
      <Link href={varied(here, { unranked: !query.unranked || null })} scroll={false}>
        {query.unranked ? "Hide" : "Show"} the {plural(length, "unranked system")}
      </Link>
    </p>
  );
}

function Ranking(props: RankingProps) {
  const { board, query, here, view, links, choices: chosen } = props;
  const { standings, slice, matching, ranked, sorting } = board;
  const { figure, figureHelp, columns, rows, rangeLabel, scale } = view;
  const parts = chosen.axes.flatMap(({ axis, chosen }) =>
    chosen ? standings.catalog.parts(slice, axis) : [],
  );
  const sliceHrefs = Object.fromEntries(parts.map((part) => [part.tag, sliceHref(props, part)]));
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
  const note = (
    <>
      {view.scope}
      <span className="max-sm:hidden"> Tick rows to compare them.</span>
    </>
  );
  const columnsMenu = options.length > 0 && <ColumnsMenu here={here} columns={options} />;
  // A phone needs no search for a short table, whose rows then come sooner.
  const isShort = ranked.length <= SHORT_TABLE && !query.q;
  const tools = ranked.length > 0 && (
    <div className={`flex gap-2 print:hidden ${isShort ? "max-sm:hidden" : ""}`}>
      <SearchBox here={here} />
      {columnsMenu}
    </div>
  );
  return (
    <Section title="Ranking" aside={tools} note={note}>
      <TableKey view={view} />
      {matching.length ? (
        <RankingTable
          {...{
            figure,
            figureHelp,
            columns,
            rows,
            rangeLabel,
            scale,
            links,
            sliceHrefs,
            sorting,
            here,
          }}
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
      {isShort && columnsMenu && <div className="sm:hidden print:hidden">{columnsMenu}</div>}
      <Notes view={view}>
        <UnrankedSwitch {...props} />
      </Notes>
    </Section>
  );
}

/** The answers, the chart, the ranking, and what is hard in a slice. `ticked` holds the ids in the address. */
export function BoardView({ ticked, ...props }: BoardProps & { ticked: string[] }) {
  const { board, query } = props;
  const { benchmark, standings, ranking, slice } = board;
  const choices = columnsOf(board);
  const snapshot = snapshotOf(board, choices);
  const view = viewOf(snapshot);
  const links = linksOf(snapshot, query.version);
  const inAddress = ticked
    .flatMap((id) => ranking.find(id) ?? [])
    .slice(0, MAX_COMPARED)
    .map(({ id, system }) => ({ id, system }));
  // The page has already said so, and a phone has no room to say it twice.
  const isWhole = /^All [\d, ]*documents\.$/.test(view.scope);
  const unscored = standings.version?.status === "live" ? standings.unscored.length : 0;
  return (
    <>
      <TableSwitch {...props} />
      {/* On a phone the ranking comes first, and what is made from it follows. */}
      <div className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-y-3 *:col-span-2 *:min-w-0 *:empty:hidden sm:gap-4">
        <div className="flex flex-wrap gap-2 max-sm:gap-1.5 max-sm:*:px-2.5 max-sm:*:text-[13px] sm:col-span-1! print:hidden">
          <Filters {...props} />
        </div>
        <div className="flex flex-wrap gap-2 max-sm:order-2 sm:col-span-1! sm:col-start-2! print:hidden">
          <Share {...props} />
        </div>
        <WeightsNotice {...props} />
        <div className="max-sm:order-1">
          <Highlights board={board} />
        </div>
        <div className="max-sm:order-3">
          <ChartPanel {...props} view={view} />
        </div>
        <div
          className={`max-sm:[&_h2]:sr-only ${isWhole ? "max-sm:*:pt-1.5 max-sm:[&_h2+p]:sr-only" : ""}`}
        >
          <Ranking {...props} {...{ view, links, choices }} />
        </div>
      </div>
      {(slice.tags.length > 0 || board.showsPaper) && <DrillDown {...props} />}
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
