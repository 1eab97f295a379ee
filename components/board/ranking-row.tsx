import type { ReactNode } from "react";
import { seriesOfKind } from "@/components/charts/colour";
import { LowerBound } from "@/components/ui/figure";
import { intervalText, percent } from "@/lib/display";
import { Heat } from "@/components/ui/heat";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { Byline } from "@/components/ui/organisation";
import { ScoreBar } from "@/components/ui/score-bar";
import { withQuery } from "@/components/ui/url";
import type { Range } from "@/lib/stats/sample";
import { alongBar, SQUEEZED, type BarScale } from "@/lib/leaderboard/views/bar-scale";
import type { Cell, Column, Row } from "@/lib/leaderboard/views/rows";
import { systemHref, type Links } from "./links";
import { StandingBadge, TunedBadge } from "./standing";

function CellContent({ cell }: { cell: Cell }) {
  if (typeof cell === "number") return <Heat score={cell / 100}>{cell.toFixed(1)}</Heat>;
  return (
    <>
      {cell.text}
      {cell.note && <div className="aside">{cell.note}</div>}
    </>
  );
}

/** On a phone the name, the score and the cost fit together. Chosen columns scroll. */
export const widthOf = ({ figure }: Column, showsAll: boolean) =>
  showsAll || figure === "costPerPage" ? undefined : "wide";

export const shortLabel = ({ label }: Column) => label.replace(" per 1,000 ", "\u00a0/\u00a01k ");

interface Props {
  row: Row;
  columns: Column[];
  rangeLabel: string;
  scale: BarScale;
  links: Links;
  showsAll: boolean;
  /** A cell before the rank. */
  children?: ReactNode;
}

function Name({ row, links }: Props) {
  const { system, about, standing } = row;
  if (!system) return <Badge tone="warn">Withdrawn</Badge>;
  return (
    <>
      <Link href={systemHref(system.slug, links.board)}>{system.name}</Link>{" "}
      {(about || row.organisation) && (
        <span className="aside wide">
          <Byline of={row} facts={[about ?? null]} />
        </span>
      )}{" "}
      {standing && <StandingBadge standing={standing} />} {row.tuned && <TunedBadge />}
      {row.sawAnswers && (
        <Badge tone="warn" title="Its owner has had access to the hidden answers.">
          Saw the answers
        </Badge>
      )}
    </>
  );
}

function Score({ row, links, rangeLabel, scale }: Props) {
  const { system, score, interval, runId, note } = row;
  if (score === null) return <div className="aside text">not reported</div>;
  const figure = (
    <b>
      <LowerBound exact={!row.lowerBound} />
      {percent(score)}
    </b>
  );
  return (
    <>
      <div className="score" title={interval && `${rangeLabel}: ${intervalText(interval)}`}>
        {runId ? (
          <Link
            href={withQuery(`/submissions/${runId}`, links.runQuery)}
            className="link"
            aria-label={`${percent(score)}: the run of ${system!.name}`}
          >
            {figure}
          </Link>
        ) : (
          figure
        )}
        {system && (
          <ScoreBar
            score={alongBar(scale, score)}
            interval={interval?.map((end) => alongBar(scale, end)) as Range | undefined}
            series={seriesOfKind(system.kind)}
            notch={scale.from ? SQUEEZED : undefined}
          />
        )}
        {interval && (
          <span className={`aside min-w-17 ${row.rank ? "max-xl:hidden" : ""}`}>
            {intervalText(interval)}
          </span>
        )}
      </div>
      {note && <div className="aside text text-balance">{note}</div>}
    </>
  );
}

export function RankingRow(props: Props) {
  const { row, columns, showsAll, children } = props;
  return (
    <tr>
      {children}
      <td>
        {row.rank ?? <span className="aside max-sm:[writing-mode:vertical-rl]">unranked</span>}
        {row.ranks && <div className="aside wide">{row.ranks.join("–")}</div>}
      </td>
      <th scope="row" className="text pinned">
        <Name {...props} />
      </th>
      <td>
        <Score {...props} />
      </td>
      {row.cells.map((cell, at) => (
        <td key={at} className={widthOf(columns[at]!, showsAll)}>
          <CellContent cell={cell} />
        </td>
      ))}
    </tr>
  );
}
