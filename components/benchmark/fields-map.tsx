import { searchFor } from "@/components/cells/field-link";
import { Heat } from "@/components/ui/heat";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { withQuery } from "@/components/ui/url";
import { inPoints, plural } from "@/lib/display";
import type { Run } from "@/lib/leaderboard/scores/runs";
import type { scoresByField } from "@/lib/leaderboard/runs/field-scores";

type Row = Awaited<ReturnType<typeof scoresByField>>[number] & { isCritical: boolean };

function Score({ run, field, cell }: { run: Run; field: string; cell: Row["cells"][number] }) {
  if (!cell) return <span className="aside">rightly blank</span>;
  const heat = <Heat score={cell.score}>{inPoints(cell.score)}</Heat>;
  if (!cell.worstIn) return heat;
  const query = { id: cell.worstIn, verdict: "faulty", search: searchFor(field) };
  return (
    <Link
      href={withQuery(`/submissions/${run.submission.id}/document`, query)}
      title={plural(cell.faults, "mistake")}
      className="quiet-link"
    >
      {heat}
    </Link>
  );
}

export function FieldsMap({ runs, rows }: { runs: Run[]; rows: Row[] }) {
  return (
    <Table
      label="Accuracy by field"
      headRow={
        <th scope="col" className="text pinned">
          Field
        </th>
      }
      head={runs.map(({ submission }) => submission.system)}
      textColumns={0}
    >
      {rows.map(({ field, cells, isCritical }) => (
        <tr key={field}>
          <th scope="row" className="text pinned min-w-44 wrap-anywhere">
            <code>{field}</code> {isCritical && <Badge tone="warn">Critical</Badge>}
          </th>
          {cells.map((cell, at) => (
            <td key={at}>
              <Score run={runs[at]!} field={field} cell={cell} />
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
