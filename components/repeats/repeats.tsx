import { PartialBadge } from "@/components/board/partial-badge";
import { policyOf } from "@/lib/accounts/policy";
import { intervalText, percent, points } from "@/lib/display";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { withQuery } from "@/components/ui/url";
import { figureText, MAX_COMPARED, METRICS } from "@/lib/leaderboard/scores/figures";
import { describeRepeats } from "@/lib/leaderboard/runs/read-repeats";
import { viewQueryOf } from "../mistakes/links";
import { Flips } from "./flips";
import type { RepeatsProps } from "./props";

/** A group of repeats: its mean and spread, its runs, and the cells that flip between them. */
export function Repeats(props: RepeatsProps) {
  const { standings, slice, current } = props;
  if (!props.mean.repeats) return null;
  const { group, figure, mean, spread, runs } = describeRepeats(standings, props.mean, slice);
  const hasCost = runs.every(({ costPerPage }) => costPerPage !== null);
  const view = viewQueryOf(props);
  const ids = runs.slice(0, MAX_COMPARED).map(({ id }) => id);
  const head = ["Run", METRICS[figure].label, "From the mean", hasCost && "Per 1,000 pages"];
  return (
    <div className="grid items-start gap-3 *:min-w-0 lg:auto-cols-fr lg:grid-flow-col">
      <Section
        title={`Repeats: ${group}`}
        note="These are runs of one configuration. They are ranked by their mean."
      >
        <p>
          <b className="mr-1 text-2xl tracking-tight">{percent(mean[figure])}</b> is the mean of{" "}
          {runs.length} runs, with a standard deviation of {(100 * spread!).toFixed(1)} points.{" "}
          {mean.interval &&
            `Its 95% interval, over documents and runs, is ${intervalText(mean.interval)}.`}
        </p>
        <Table label="The repeats" head={head}>
          {runs.map((run, at) => (
            <tr key={run.id}>
              <th scope="row" className="wrap-anywhere">
                <Link
                  href={withQuery(`/submissions/${run.id}`, view)}
                  className="link whitespace-nowrap"
                >
                  Run {at + 1}
                </Link>{" "}
                {run.id === current && <Badge>this run</Badge>} <PartialBadge run={run} />
              </th>
              <td>{percent(run[figure])}</td>
              <td>{points(run[figure]! - mean[figure]!)}</td>
              {hasCost && <td>{figureText(run, "costPerPage")}</td>}
            </tr>
          ))}
        </Table>
        <p>
          <Link href={withQuery("/compare", { ids: ids.join(","), ...view })}>
            Compare {runs.length > MAX_COMPARED ? `the first ${MAX_COMPARED}` : "these runs"}
          </Link>
        </p>
      </Section>
      {policyOf(standings.benchmark).showsDetail && <Flips {...props} />}
    </div>
  );
}
