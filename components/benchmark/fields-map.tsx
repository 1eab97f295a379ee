import { searchFor } from "@/components/cells/field-link";
import { Heat } from "@/components/ui/heat";
import { Badge } from "@/components/ui/notice";
import { column, Table } from "@/components/ui/table";
import { withQuery } from "@/components/ui/url";
import { plural } from "@/lib/display";
import type { Run } from "@/lib/leaderboard/scores/runs";
import type { scoresByField } from "@/lib/leaderboard/runs/field-scores";

type Row = Awaited<ReturnType<typeof scoresByField>>[number] & { isCritical: boolean };

function Score({ run, field, cell }: { run: Run; field: string; cell: Row["cells"][number] }) {
  if (!cell) return <span className="aside">rightly blank</span>;
  const query = { id: cell.worstIn, verdict: "faulty", search: searchFor(field) };
  const href = cell.worstIn && withQuery(`/submissions/${run.submission.id}/document`, query);
  return <Heat score={cell.score} href={href} title={plural(cell.faults, "mistake")} />;
}

export function FieldsMap({ runs, rows }: { runs: Run[]; rows: Row[] }) {
  return (
    <Table
      label="Accuracy by field"
      head={[column("Field", "text pinned"), ...runs.map(({ submission }) => submission.system)]}
    >
      {rows.map(({ field, cells, isCritical }) => (
        <tr key={field}>
          <th scope="row" className="pinned min-w-44 wrap-anywhere">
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
