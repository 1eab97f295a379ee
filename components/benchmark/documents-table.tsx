import type { ReactNode } from "react";
import { breakable } from "@/components/ui/breakable";
import { Unknown } from "@/components/ui/figure";
import { Heat } from "@/components/ui/heat";
import { Link } from "@/components/ui/link";
import { column, Table } from "@/components/ui/table";
import { withQuery } from "@/components/ui/url";
import { policyOf } from "@/lib/accounts/policy";
import type { DocumentInfo } from "@/lib/benchmarks/versions";
import { count } from "@/lib/display";
import type { Standings } from "@/lib/leaderboard/rankings/standings";

export interface DocumentRow {
  document: DocumentInfo;
  mean?: number | null;
  best?: number | null;
}

interface Props {
  standings: Standings;
  rows: DocumentRow[];
  version?: number;
  tickable: boolean;
}

interface Column {
  label: string;
  /** Why a row has no value, if that does not mean zero. */
  unknown?: string;
  wide?: true;
  cell(row: DocumentRow): ReactNode;
}

const amount = (value: number | null) => value && count(value);
const score = (value: number | null | undefined) =>
  typeof value === "number" && <Heat score={value} />;

export function DocumentsTable({
  standings: { benchmark, catalog, version: installed },
  rows,
  version,
  tickable,
}: Props) {
  const { showsDetail } = policyOf(benchmark);
  const all: Column[] = [
    {
      label: "Pages",
      unknown: "Its pages are not known",
      wide: true,
      cell: (row) => amount(row.document.pages),
    },
    { label: "Fields", wide: true, cell: (row) => amount(row.document.schemaKeys) },
    {
      label: "Longest list",
      wide: true,
      cell: (row) => showsDetail && amount(row.document.longestList),
    },
    {
      label: "Mean accuracy",
      unknown: "No ranked system attempted it",
      cell: (row) => score(row.mean),
    },
    { label: "Best", unknown: "No ranked system attempted it", cell: (row) => score(row.best) },
  ];
  const isAnyScored = catalog.documents.length > 0;
  const columns = all.filter(({ cell }) => rows.some(cell));
  const headings = columns.map(({ label, wide }) => (wide ? column(label, "wide") : label));
  return (
    <Table label="Documents" head={["Document", ...headings, tickable && "Tick"]}>
      {rows.map((row) => {
        const { name, title, tags, position, erased, schemaKeys } = row.document;
        const about = [
          title && name,
          ...tags.map((tag) => catalog.label(tag)),
          installed && !schemaKeys && "no fields yet",
          position === null && isAnyScored && "no ground truth yet",
          erased && "removed for good",
        ];
        return (
          <tr key={name}>
            <th scope="row" className="wrap-anywhere">
              {erased || !installed ? (
                (!erased && title) || breakable(name)
              ) : (
                <Link
                  href={withQuery(`/benchmarks/${benchmark.slug}/document`, { id: name, version })}
                  className="link"
                >
                  {title || breakable(name)}
                </Link>
              )}
              <span className="aside block">{about.filter(Boolean).join(" · ")}</span>
            </th>
            {columns.map(({ label, unknown, wide, cell }) => (
              <td key={label} className={wide && "wide"}>
                {cell(row) || (unknown ? <Unknown reason={unknown} /> : 0)}
              </td>
            ))}
            {tickable && (
              <td className="w-px">
                <input type="checkbox" name="document" value={name} aria-label={`Tick ${name}`} />
              </td>
            )}
          </tr>
        );
      })}
    </Table>
  );
}
