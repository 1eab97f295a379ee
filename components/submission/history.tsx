import { Figure, LowerBound, MetricLabel } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { withQuery } from "@/components/ui/url";
import { minute, percent } from "@/lib/display";
import { differenceOf, inWords } from "@/lib/leaderboard/difference";
import { summaryOf, type Run } from "@/lib/leaderboard/runs";
import type { SubmissionView } from "@/lib/leaderboard/submission";

export function History({
  view: { standings, run, slice },
  runs,
  version,
}: {
  view: SubmissionView;
  runs: Run[];
  version?: number;
}) {
  if (!run || runs.length < 2 || !slice.positions.length) return null;
  const previous = runs.findLast(
    ({ submission }) => submission.createdAt < run.submission.createdAt,
  );
  return (
    <Section title="History of this system">
      {previous && (
        <p className="first-letter:uppercase">
          {inWords(
            differenceOf(standings.benchmark, run, previous, slice),
            "this run",
            "the previous run",
            slice.positions.length,
          )}{" "}
          <Link
            href={withQuery("/compare", {
              ids: `${run.submission.id},${previous.submission.id}`,
              tag: slice.tags,
              version,
            })}
          >
            See what changed.
          </Link>
        </p>
      )}
      <Table
        label="History"
        textColumns={2}
        head={[
          "Submitted (UTC)",
          "Visibility",
          <MetricLabel key="f1" name="valueF1" />,
          <MetricLabel key="cost" name="costPerPage" />,
        ]}
      >
        {runs.toReversed().map((each) => {
          const { id, createdAt, visibility } = each.submission;
          const summary = summaryOf(standings.benchmark, each, slice);
          const when = minute(createdAt);
          return (
            <tr key={id}>
              <th scope="row" className="text">
                {id === run.submission.id ? (
                  `${when} (this one)`
                ) : (
                  <Link
                    href={withQuery(`/submissions/${id}`, { tag: slice.tags, version })}
                    className="link"
                  >
                    {when}
                  </Link>
                )}
              </th>
              <td className="text">{visibility}</td>
              <td>
                <LowerBound exact={summary.exact} />
                {percent(summary.valueF1)}
              </td>
              <td>
                <Figure name="costPerPage" value={summary.costPerPage} />
              </td>
            </tr>
          );
        })}
      </Table>
    </Section>
  );
}
