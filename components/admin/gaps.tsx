import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { finePoints, type Gap } from "@/lib/install/outputs/outcome";

export function Gaps({ gaps }: { gaps: (Gap & { board: string })[] }) {
  if (!gaps.length) return null;
  return (
    <Section
      id="gaps"
      title="Scores that differ from the reported ones"
      note="These published outputs score more than 0.2 points away from the accuracy that their authors report. The outputs may be from another run than the table, or some documents may be missing."
    >
      <Table label="Differences" head={["System", "Scored here", "Reported", "Difference"]}>
        {gaps.map(({ runId, system, board, scored, reported }) => (
          <tr key={runId}>
            <th scope="row">
              <Link href={`/submissions/${runId}`} className="link">
                {system}
              </Link>
              <span className="block text-xs text-soft">{board}</span>
            </th>
            <td>{finePoints(scored)}</td>
            <td>{finePoints(reported)}</td>
            <td>
              {scored > reported ? "+" : "−"}
              {finePoints(Math.abs(scored - reported))}
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
