import { Figure, MetricLabel, Percent } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { withQuery, type Changes } from "@/components/ui/url";
import { minute } from "@/lib/display";
import { idsBehindRow } from "@/lib/leaderboard/scores/mean";
import { summaryOf, type Run } from "@/lib/leaderboard/scores/runs";
import type { SubmissionView } from "@/lib/leaderboard/runs/submission";
import { UNPUBLISHED } from "./visibility";

interface Props {
  view: SubmissionView;
  runs: Run[];
  kept: Changes;
}

export function History({ view: { standings, submission, slice }, runs, kept }: Props) {
  if (runs.length < 2) return null;
  const rows = runs
    .toReversed()
    .map((run) => ({ ...run.submission, ...summaryOf(standings.benchmark, run, slice) }));
  const inRow = idsBehindRow(standings.current, submission.systemId);
  const hasCost = rows.some(({ costPerPage }) => costPerPage !== null);
  const metrics = hasCost ? (["valueF1", "costPerPage"] as const) : (["valueF1"] as const);
  return (
    <Section title="Runs of this system">
      <Table
        label="History"
        head={["Run (UTC)", ...metrics.map((name) => <MetricLabel key={name} name={name} />)]}
      >
        {rows.map(
          ({ id, label, createdAt, visibility, onBoard, pinned, exact, valueF1, ...cost }) => {
            const name = [label, minute(createdAt)].filter(Boolean).join(", ");
            return (
              <tr key={id}>
                <th scope="row" className="wrap-anywhere">
                  {id === submission.id ? (
                    <b>{name} (this one)</b>
                  ) : (
                    <Link
                      href={withQuery(`/submissions/${id}`, { tag: slice.tags }, kept)}
                      className="link"
                    >
                      {name}
                    </Link>
                  )}{" "}
                  {(onBoard || inRow.includes(id)) && (
                    <Badge tone="good">
                      {inRow.length > 1 ? "in the board’s mean" : "on the board"}
                    </Badge>
                  )}{" "}
                  {pinned && <Badge>pinned baseline</Badge>}{" "}
                  {visibility !== "public" && <Badge>{UNPUBLISHED[visibility]}</Badge>}
                </th>
                <td className="font-semibold">
                  <Percent score={valueF1} exact={exact} />
                </td>
                {hasCost && (
                  <td>
                    <Figure name="costPerPage" of={cost} />
                  </td>
                )}
              </tr>
            );
          },
        )}
      </Table>
    </Section>
  );
}
