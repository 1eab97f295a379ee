import type { ReactNode } from "react";
import { seriesOfKind } from "@/components/charts/colour";
import { intervalText, LowerBound } from "@/components/ui/figure";
import { Heat } from "@/components/ui/heat";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { Byline } from "@/components/ui/organisation";
import { ScoreBar } from "@/components/ui/score-bar";
import { percent } from "@/lib/display";
import type { Cell, Column, Row } from "./rows";
import { StandingBadge } from "./standing";

function CellContent({ cell }: { cell: Cell }) {
  if (typeof cell === "number") return <Heat score={cell / 100}>{cell.toFixed(1)}</Heat>;
  return (
    <>
      {cell.text}
      {cell.note && <div className="aside">{cell.note}</div>}
    </>
  );
}

interface Props {
  row: Row;
  columns: Column[];
  /** A cell before the rank. */
  children?: ReactNode;
}

export function RankingRow({ row, columns, children }: Props) {
  const { system, slug, kind, about, rank, ranks, standing, href, score, interval, note } = row;
  const figure = (
    <b>
      <LowerBound exact={!row.lowerBound} />
      {percent(score)}
    </b>
  );
  return (
    <tr>
      {children}
      <td>
        {rank ?? <span className="aside">unranked</span>}
        {ranks && <div className="aside wide">{ranks.join("–")}</div>}
      </td>
      <th scope="row" className="text pinned">
        <Link href={`/systems/${slug}`}>{system}</Link>{" "}
        {(about || row.organisation) && (
          <span className="aside wide">
            <Byline of={row} facts={[about]} />
          </span>
        )}{" "}
        {standing && <StandingBadge standing={standing} />}{" "}
        {row.sawAnswers && (
          <Badge tone="warn" title="Its owner has had access to the hidden answers.">
            Saw the answers
          </Badge>
        )}
      </th>
      <td>
        <div className="score" title={interval && `95% interval: ${intervalText(interval)}`}>
          {href ? (
            <Link
              href={href}
              className="link"
              aria-label={`${percent(score)}: the run of ${system}`}
            >
              {figure}
            </Link>
          ) : (
            figure
          )}
          <ScoreBar score={score} interval={interval} series={seriesOfKind(kind)} />
          {interval && <span className="aside max-xl:hidden">{intervalText(interval)}</span>}
        </div>
        {note && <div className="aside text text-balance">{note}</div>}
      </td>
      {row.cells.map((cell, at) => (
        <td key={at} className={columns[at]!.onPhone ? undefined : "wide"}>
          <CellContent cell={cell} />
        </td>
      ))}
    </tr>
  );
}
