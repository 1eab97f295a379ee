import { Unknown } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { Table } from "@/components/ui/table";
import { withQuery } from "@/components/ui/url";
import type { DocumentInfo } from "@/lib/benchmarks/versions";
import { count, percent } from "@/lib/display";
import type { Standings } from "@/lib/leaderboard/standings";

export interface DocumentRow {
  document: DocumentInfo;
  mean?: number | null;
  best?: number | null;
}

export function DocumentsTable({
  standings: { benchmark, catalog },
  rows,
  version,
}: {
  standings: Standings;
  rows: DocumentRow[];
  version?: number;
}) {
  const scores = benchmark.hidden ? [] : ["Longest list", "Mean F1", "Best F1"];
  const score = (value: number | null | undefined) =>
    typeof value === "number" ? percent(value) : <Unknown reason="No ranked system attempted it" />;
  return (
    <Table
      label="Documents"
      textColumns={2}
      head={["Document", "Tags", "Pages", "Schema keys", ...scores]}
    >
      {rows.map(
        ({
          document: { name, title, tags, pages, schemaKeys, longestList, position },
          mean,
          best,
        }) => (
          <tr key={name}>
            <th scope="row" className="text min-w-48 wrap-anywhere">
              <Link
                href={withQuery(`/benchmarks/${benchmark.slug}/document`, { id: name, version })}
                className="link"
              >
                {name}
              </Link>
              {position === null && <span className="text-soft"> (no ground truth yet)</span>}
              {title && <span className="block text-xs font-normal text-soft">{title}</span>}
            </th>
            <td className="text min-w-40 text-xs text-soft">
              {tags.map((tag) => catalog.label(tag)).join(" · ")}
            </td>
            <td>
              {pages ?? <Unknown reason="It has no PDF, and its benchmark states no page count" />}
            </td>
            <td>{count(schemaKeys)}</td>
            {!benchmark.hidden && (
              <>
                <td>{count(longestList)}</td>
                <td>{score(mean)}</td>
                <td>{score(best)}</td>
              </>
            )}
          </tr>
        ),
      )}
    </Table>
  );
}
