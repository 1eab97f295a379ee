"use client";

import { Link } from "@/components/ui/link";
import { Table } from "@/components/ui/table";
import { Tooltip } from "@/components/ui/tooltip";
import { varied, type Here } from "@/components/ui/url";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Sorting } from "@/lib/leaderboard/rankings/board";
import { MAX_COMPARED, METRICS, type MetricName } from "@/lib/leaderboard/scores/figures";
import { setPicked, usePicked } from "./picked";
import { RankingRow } from "./ranking-row";
import type { Column, Row } from "./rows";

const RANK_HELP =
  "Equal scores share a rank. Below it are the ranks that these documents cannot rule out, at 95%.";

interface Props {
  slug: string;
  figure: MetricName;
  columns: Column[];
  rows: Row[];
  sorting: Sorting;
  here: Here;
}

export function RankingTable({ slug, figure, columns, rows, sorting, here }: Props) {
  const picked = usePicked(slug);
  const hydrated = useHydrated();

  function sortable(sort: Sorting["by"], label: string, className?: string, help?: string) {
    const active = sorting.by === sort;
    const ascending = sorting.dir === "asc";
    const href = varied(here, { sort, dir: active ? (ascending ? "desc" : "asc") : null });
    return (
      <th
        key={sort}
        scope="col"
        aria-sort={active ? (ascending ? "ascending" : "descending") : undefined}
        className={className}
      >
        <Link
          href={href}
          scroll={false}
          title={help}
          className={`quiet-link inline-block py-1 ${active ? "text-ink" : ""}`}
        >
          {label}
          {active && <span aria-hidden>{ascending ? "\u00a0↑" : "\u00a0↓"}</span>}
        </Link>
      </th>
    );
  }

  const headRow = (
    <>
      <th scope="col">
        <span className="sr-only">Compare</span>
      </th>
      <th scope="col">
        <Tooltip text={RANK_HELP}>
          <span className="inline-block min-w-6 py-1" aria-hidden>
            #
          </span>
          <span className="sr-only">Rank</span>
        </Tooltip>
      </th>
      {sortable("system", "System", "text pinned")}
      {sortable(figure, METRICS[figure].label, "text", METRICS[figure].help)}
      {columns.map(({ label, help, sort, href, onPhone }) =>
        sort ? (
          sortable(sort, label, onPhone ? undefined : "wide", help)
        ) : (
          <th key={href} scope="col" className={onPhone ? undefined : "wide"}>
            <Link href={href!} className="quiet-link inline-block py-1">
              {label}
            </Link>
          </th>
        ),
      )}
    </>
  );
  return (
    <Table label="Ranking" headRow={headRow} className="ranking">
      {rows.map((row) => {
        const others = picked.filter(({ id }) => id !== row.id);
        return (
          <RankingRow key={row.id} row={row} columns={columns}>
            <td>
              <input
                type="checkbox"
                aria-label={`Compare ${row.system}`}
                checked={others.length < picked.length}
                disabled={!hydrated || others.length >= MAX_COMPARED}
                onChange={({ target }) =>
                  setPicked(
                    slug,
                    target.checked ? [...others, { id: row.id, system: row.system }] : others,
                  )
                }
              />
            </td>
          </RankingRow>
        );
      })}
    </Table>
  );
}
