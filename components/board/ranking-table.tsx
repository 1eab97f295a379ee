"use client";

import { CircleHelp } from "lucide-react";
import { Link } from "@/components/ui/link";
import { Table } from "@/components/ui/table";
import { Tooltip } from "@/components/ui/tooltip";
import { varied, type Here } from "@/components/ui/url";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Sorting } from "@/lib/leaderboard/rankings/board";
import { MAX_COMPARED, METRICS } from "@/lib/leaderboard/scores/figures";
import { setPicked, usePicked } from "./picked";
import type { View } from "@/lib/leaderboard/views/view";
import type { Links } from "./links";
import { RankingRow, shortLabel, widthOf } from "./ranking-row";

const RANK_HELP =
  "Exactly equal scores share a rank, unless a note below says what parts them. Below it are the ranks that these documents cannot rule out, at 95%.";

// A title does not show on a phone, and these names say the least.
const EXPLAINED = ["wordF1", "pageF1", "passRate", "augrc", "auroc", "brier", "ece"];

interface Props extends Pick<
  View,
  "figure" | "figureHelp" | "columns" | "rows" | "rangeLabel" | "scale"
> {
  links: Links;
  /** Where each column of a narrower slice leads, by its tag. */
  sliceHrefs: Record<string, string>;
  sorting: Sorting;
  here: Here;
}

export function RankingTable({
  figure,
  figureHelp,
  scale,
  columns,
  rows,
  rangeLabel,
  links,
  sliceHrefs,
  sorting,
  here,
}: Props) {
  const slug = links.board;
  const showsAll = !!here.query.columns || !!here.query.sort;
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
        {help && EXPLAINED.includes(sort) && (
          <Tooltip text={help}>
            <CircleHelp
              role="img"
              aria-label="What this means"
              className="-my-1 inline size-6 p-1.5"
            />
          </Tooltip>
        )}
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
      {sortable(figure, METRICS[figure].label, "text", figureHelp)}
      {columns.map((column) =>
        column.figure ? (
          sortable(column.figure, shortLabel(column), widthOf(column, showsAll), column.help)
        ) : (
          <th key={column.tag} scope="col" className={widthOf(column, showsAll)}>
            <Link href={sliceHrefs[column.tag!]!} className="quiet-link inline-block py-1">
              {column.label}
            </Link>
          </th>
        ),
      )}
    </>
  );
  return (
    <Table label="Ranking" headRow={headRow} className="ranking">
      {rows.map((row) => {
        const { id, name } = row.system!;
        const others = picked.filter((each) => each.id !== id);
        return (
          <RankingRow key={id} {...{ row, columns, rangeLabel, scale, links, showsAll }}>
            <td>
              <input
                type="checkbox"
                aria-label={`Compare ${name}`}
                checked={others.length < picked.length}
                disabled={!hydrated || others.length >= MAX_COMPARED}
                onChange={({ target }) =>
                  setPicked(slug, target.checked ? [...others, { id, system: name }] : others)
                }
              />
            </td>
          </RankingRow>
        );
      })}
    </Table>
  );
}
