import { Swatch } from "@/components/charts/colour";
import { LowerBound, Unknown } from "@/components/ui/figure";
import { HeatCell } from "@/components/ui/heat";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { withQuery } from "@/components/ui/url";
import { percent, plural } from "@/lib/display";
import { axisOf, valueOf } from "@/lib/formats/tags";
import type { Board } from "@/lib/leaderboard/board";
import { heatMapOf } from "@/lib/leaderboard/breakdowns";

/**
 * Value F1 of the systems in view on each value of an axis. A column leads to its slice, a cell to
 * the documents behind it.
 */
export function HeatMap({
  board,
  axis,
  version,
}: {
  board: Board;
  axis: string;
  version?: number;
}) {
  const { columns, rows } = heatMapOf(board, axis);
  if (!rows.length || !columns.length) return null;
  const base = `/benchmarks/${board.benchmark.slug}`;
  const others = board.slice.tags.filter((tag) => axisOf(tag) !== axis);
  const sliceHref = (tag: string) =>
    axis === "domain"
      ? withQuery(`${base}/domains/${encodeURIComponent(valueOf(tag))}`, { tag: others, version })
      : withQuery(base, { tag: [...others, tag], version });
  const head = columns.map(({ tag, label, documents }) => (
    <Link key={tag} href={sliceHref(tag)} className="link block">
      {label}
      {documents !== null && (
        <span className="block text-[11px] font-normal text-soft">
          {plural(documents, "document")}
        </span>
      )}
    </Link>
  ));
  return (
    <Section title={`Value F1 by ${axis}`}>
      <div style={{ maxWidth: 320 + 130 * columns.length }}>
        <Table label={`Value F1 by ${axis}`} head={["System", ...head]}>
          {rows.map(({ system, submissionId, cells }) => (
            <tr key={submissionId ?? system}>
              <th scope="row" className="text min-w-40 wrap-anywhere">
                <Swatch system={system} />
                {system}
              </th>
              {cells.map((cell, at) => (
                <HeatCell key={at} score={cell?.valueF1 ?? null}>
                  {cell?.attempted === 0 && (
                    <span className="mr-1 text-[11px] text-soft">not attempted</span>
                  )}
                  {cell && <LowerBound exact={cell.exact} />}
                  {!cell ? (
                    <Unknown reason="Its authors do not report this slice" />
                  ) : submissionId ? (
                    <a
                      href={`${withQuery(`/submissions/${submissionId}`, { tag: [...others, columns[at]!.tag], version })}#documents`}
                      className="hover:underline"
                    >
                      {percent(cell.valueF1)}
                    </a>
                  ) : (
                    percent(cell.valueF1)
                  )}
                </HeatCell>
              ))}
            </tr>
          ))}
        </Table>
      </div>
    </Section>
  );
}
