import { KindMark } from "@/components/charts/colour";
import { LowerBound } from "@/components/ui/figure";
import { Heat } from "@/components/ui/heat";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { withQuery } from "@/components/ui/url";
import { inPoints, plural } from "@/lib/display";
import { heatMapOf } from "@/lib/leaderboard/rankings/breakdowns";
import { METRICS } from "@/lib/leaderboard/scores/figures";
import { systemHref } from "./links";
import type { BoardProps } from "./props";
import { sliceHref } from "./slice-href";
import { TunedBadge } from "./standing";
import { axisName } from "../../lib/formats/names/tags";

/**
 * The systems in view on each value of an axis. A column leads to its slice, a cell to the run
 * there.
 */
export function HeatMap({ axis, ...props }: BoardProps & { axis: string }) {
  const { board, query } = props;
  const { columns, rows } = heatMapOf(board, axis);
  if (!rows.length || !columns.length) return null;
  const title = `${METRICS[board.figure].label} by ${axisName(axis)}`;
  const headRow = (
    <>
      <th scope="col" className="text pinned">
        System
      </th>
      {columns.map((part) => (
        <th key={part.tag} scope="col">
          <Link href={sliceHref(props, part)} className="link block min-h-6">
            {part.label}
            {part.documents !== null && (
              <span className="aside block whitespace-nowrap">
                {plural(part.documents, "document")}
              </span>
            )}
          </Link>
        </th>
      ))}
    </>
  );
  return (
    <div className={`grid min-w-0 grow basis-full ${columns.length > 4 ? "" : "lg:basis-2/5"}`}>
      <Section title={title}>
        <Table label={title} headRow={headRow}>
          {rows.map(({ entry: { id, system, systemSlug, kind, submissionId, tuned }, cells }) => (
            <tr key={id}>
              <th scope="row" className="text pinned min-w-36">
                <KindMark kind={kind} />
                <Link
                  href={systemHref(systemSlug, board.benchmark.slug)}
                  className="quiet-link font-medium"
                >
                  {system}
                </Link>{" "}
                {tuned && <TunedBadge />}
              </th>
              {cells.map((cell, at) => {
                if (!cell || cell.attempted === 0)
                  return (
                    <td key={at} className="aside">
                      {cell ? "skipped" : "not reported"}
                    </td>
                  );
                const heat = (
                  <Heat score={cell.score}>
                    <LowerBound exact={cell.exact} />
                    {inPoints(cell.score)}
                  </Heat>
                );
                const { tags } = columns[at]!.slice;
                const href = withQuery(`/submissions/${submissionId}`, {
                  tag: tags,
                  version: query.version,
                  untimed: query.untimed || null,
                });
                return <td key={at}>{submissionId ? <a href={href}>{heat}</a> : heat}</td>;
              })}
            </tr>
          ))}
        </Table>
      </Section>
    </div>
  );
}
