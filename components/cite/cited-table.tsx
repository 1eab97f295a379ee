import { RankingRow } from "@/components/board/ranking-row";
import { metricColumn, rowOf, type Column } from "@/components/board/rows";
import { Badge } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { listedPlaces } from "@/lib/citations/read";
import type { Citation, CitedPlace } from "@/lib/citations/types";
import { percent } from "@/lib/display";
import { METRICS } from "@/lib/leaderboard/scores/figures";

function WithdrawnRow({ place, columns }: { place: CitedPlace; columns: Column[] }) {
  return (
    <tr className="text-soft">
      <td>{place.rank ?? <span className="aside">unranked</span>}</td>
      <th scope="row" className="text pinned">
        <Badge tone="warn">Withdrawn</Badge>
      </th>
      <td className="text">{percent(place.score)}</td>
      {columns.map(({ onPhone }, at) => (
        <td key={at} className={onPhone ? undefined : "wide"} />
      ))}
    </tr>
  );
}

export function CitedTable({ citation }: { citation: Citation }) {
  const { figure, metrics, groups, paper, tags, version, untimed } = citation;
  const places = listedPlaces(citation);
  const columns: Column[] = [
    ...groups.map((label) => ({ label })),
    ...metrics.map((name) => metricColumn(name)),
  ];
  const standings = new Set(places.flatMap(({ row }) => row?.entry.standing ?? []));
  const view = {
    figure,
    metrics,
    showsPaper: paper,
    showsStanding: standings.size > 1,
    runQuery: { tag: tags, version: version?.number, untimed: untimed || null },
  };
  const headRow = (
    <>
      <th scope="col">
        <span aria-hidden>#</span>
        <span className="sr-only">Rank</span>
      </th>
      <th scope="col" className="text pinned">
        System
      </th>
      <th scope="col" className="text" title={METRICS[figure].help}>
        {METRICS[figure].label}
      </th>
      {columns.map(({ label, help, onPhone }, at) => (
        <th key={at} scope="col" title={help} className={onPhone ? undefined : "wide"}>
          {label}
        </th>
      ))}
    </>
  );
  return (
    <Table label="Ranking" headRow={headRow} className="ranking">
      {places.map((place, at) =>
        place.row ? (
          <RankingRow
            key={at}
            row={rowOf(place.row.entry, place.row.groups, view)}
            columns={columns}
          />
        ) : (
          <WithdrawnRow key={at} place={place} columns={columns} />
        ),
      )}
    </Table>
  );
}
