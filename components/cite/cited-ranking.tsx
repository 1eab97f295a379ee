import type { Links } from "@/components/board/links";
import { Notes } from "@/components/board/notes";
import { RankingRow, shortLabel, widthOf } from "@/components/board/ranking-row";
import { TableKey } from "@/components/board/table-key";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { METRICS } from "@/lib/leaderboard/scores/figures";
import { describeView, type View } from "@/lib/leaderboard/views/view";

interface Props {
  view: View;
  links: Links;
}

/** A ranking's table with no controls. */
export function PlainRanking({ view, links, showsAll }: Props & { showsAll: boolean }) {
  const { figure, figureHelp, columns, rows, rangeLabel, scale } = view;
  const headRow = (
    <>
      <th scope="col">
        <span aria-hidden>#</span>
        <span className="sr-only">Rank</span>
      </th>
      <th scope="col" className="text pinned">
        System
      </th>
      <th scope="col" className="text" title={figureHelp}>
        {METRICS[figure].label}
      </th>
      {columns.map((column, at) => (
        <th key={at} scope="col" title={column.help} className={widthOf(column, showsAll)}>
          {shortLabel(column)}
        </th>
      ))}
    </>
  );
  return (
    <>
      <TableKey view={view} />
      <Table label="Ranking" headRow={headRow} className="ranking">
        {rows.map((row, at) => (
          <RankingRow key={at} {...{ row, columns, rangeLabel, scale, links, showsAll }} />
        ))}
      </Table>
    </>
  );
}

export function CitedRanking({ view, links }: Props) {
  return (
    <Section title="Ranking" note={describeView(view)}>
      {/* There is no menu here to bring a column back, so on a phone they all scroll. */}
      <PlainRanking view={view} links={links} showsAll />
      <Notes view={view} />
    </Section>
  );
}
