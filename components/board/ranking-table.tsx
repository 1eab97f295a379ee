import type { ReactNode } from "react";
import { Swatch } from "@/components/charts/colour";
import { Figure, intervalText, LowerBound, Unknown } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { Table } from "@/components/ui/table";
import { Tooltip } from "@/components/ui/tooltip";
import { varied, withQuery, type Here } from "@/components/ui/url";
import { percent, plural } from "@/lib/display";
import { sortDirection, type Board } from "@/lib/leaderboard/board";
import type { Entry } from "@/lib/leaderboard/entries";
import { boardMetrics, METRICS, type MetricName } from "@/lib/leaderboard/metrics";
import type { BoardQuery } from "@/lib/leaderboard/query";
import { Pick } from "./selection";
import { StandingBadge } from "./standing";

const RANK_HELP =
  "By value F1; equal scores share a rank. Below it, the ranks that these documents cannot rule out, at 95%. A rank in brackets is its authors' own.";
const NOT_REPORTED = "Its authors do not report this";

const Below = ({ children, title }: { children: ReactNode; title?: string }) => (
  <span title={title} className="block text-[11px] font-normal text-soft">
    {children}
  </span>
);

function SortHeader({
  sort,
  help,
  query,
  here,
  children,
}: {
  sort: BoardQuery["sort"];
  help?: string;
  query: BoardQuery;
  here: Here;
  children: string;
}) {
  const active = query.sort === sort;
  const ascending = sortDirection(query) === "asc";
  const link = (
    <Link
      href={varied(here, { sort, dir: active ? (ascending ? "desc" : "asc") : null })}
      scroll={false}
      className={active ? "text-accent" : "hover:text-accent"}
    >
      {children}
      {active && <span aria-hidden>{ascending ? "\u00a0↑" : "\u00a0↓"}</span>}
    </Link>
  );
  return (
    <th
      scope="col"
      aria-sort={active ? (ascending ? "ascending" : "descending") : undefined}
      className={sort === "system" ? "text" : undefined}
    >
      {help ? (
        <Tooltip text={help} focusable={false}>
          {link}
        </Tooltip>
      ) : (
        link
      )}
    </th>
  );
}

function MetricCell({ entry, name, href }: { entry: Entry; name: MetricName; href?: string }) {
  const figure = (
    <Figure name={name} value={entry[name]} reason={href ? undefined : NOT_REPORTED} />
  );
  const { interval, attempted, costSpread, costCoverage, exact } = entry;
  return (
    <td className={name === "valueF1" ? "font-semibold" : undefined}>
      {name === "valueF1" && <LowerBound exact={exact} />}
      {href && entry[name] !== null ? (
        // The system's name is the row's stop for the keyboard; these lead to the same page.
        <a href={`${href}#documents`} tabIndex={-1} className="quiet-link">
          {figure}
        </a>
      ) : (
        figure
      )}
      {name === "valueF1" &&
        (attempted === 0 ? (
          <Below>not attempted</Below>
        ) : (
          interval && <Below title="95% interval">{intervalText(interval)}</Below>
        ))}
      {name === "costPerPage" && costSpread && entry.costPerPage !== null && (
        <Below title="Given as a total, and spread over the documents by pages">from a total</Below>
      )}
      {name === "costPerPage" && !!costCoverage && costCoverage < 1 && (
        <Below title="The share of its documents that state a cost">
          on {percent(costCoverage)}
        </Below>
      )}
    </td>
  );
}

function Row({ entry, metrics, href }: { entry: Entry; metrics: MetricName[]; href?: string }) {
  const {
    submissionId,
    system,
    organisation,
    category,
    rank,
    rankRange,
    attempted,
    documents,
    submissions,
    attempts,
  } = entry;
  const about = [
    organisation,
    entry.standing !== "baseline" && category,
    submissions > 1 && plural(submissions, "run"),
    attempts !== null && plural(attempts, "attempt"),
  ].filter(Boolean);
  return (
    <tr className="hover:bg-wash">
      <td>{submissionId && <Pick id={submissionId} system={system} />}</td>
      <td>
        {rank ?? <span className="text-soft">({entry.publishedRank})</span>}
        {rankRange && rankRange[0] !== rankRange[1] && (
          <Below title="Ranks that cannot be ruled out">{rankRange.join("–")}</Below>
        )}
      </td>
      <th scope="row" className="text w-full min-w-48 wrap-anywhere">
        <Swatch system={system} />
        {href ? (
          <Link href={href} className="link font-medium">
            {system}
          </Link>
        ) : (
          <span className="font-medium">{system}</span>
        )}
        <Below>
          <StandingBadge standing={entry.standing} /> {about.join(" · ")}
        </Below>
      </th>
      {metrics.map((name) => (
        <MetricCell key={name} entry={entry} name={name} href={href} />
      ))}
      <td>
        {attempted === null ? <Unknown reason={NOT_REPORTED} /> : `${attempted}/${documents}`}
      </td>
    </tr>
  );
}

export function RankingTable({
  board: { benchmark, standings, slice, shown },
  query,
  here,
}: {
  board: Board;
  query: BoardQuery;
  here: Here;
}) {
  const metrics = boardMetrics(standings.version?.rulebook ?? benchmark.rulebook);
  const headRow = (
    <>
      <th scope="col">
        <span className="sr-only">Compare</span>
      </th>
      <th scope="col">
        <Tooltip text={RANK_HELP}>Rank</Tooltip>
      </th>
      <SortHeader sort="system" {...{ query, here }}>
        System
      </SortHeader>
      {metrics.map((name) => (
        <SortHeader key={name} sort={name} help={METRICS[name].help} {...{ query, here }}>
          {METRICS[name].label}
        </SortHeader>
      ))}
      <SortHeader
        sort="attempted"
        help="Documents that have a prediction, of all in the slice. The others score zero."
        {...{ query, here }}
      >
        Attempted
      </SortHeader>
    </>
  );
  return (
    <Table label="Ranking" headRow={headRow}>
      {shown.map((entry) => {
        const href = entry.submissionId
          ? withQuery(`/submissions/${entry.submissionId}`, {
              tag: slice.tags,
              version: query.version,
            })
          : undefined;
        return <Row key={entry.submissionId ?? entry.system} {...{ entry, metrics, href }} />;
      })}
    </Table>
  );
}
