import { Swatch } from "@/components/charts/colour";
import { CostChart } from "@/components/charts/cost-chart";
import { Empty } from "@/components/ui/empty";
import { QueryForm } from "@/components/ui/query-form";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import type { Here } from "@/components/ui/url";
import { plural } from "@/lib/display";
import type { Board } from "@/lib/leaderboard/board";
import { chartOf } from "@/lib/leaderboard/chart";
import { COST_AXES, METRICS, SCORE_AXES, type MetricName } from "@/lib/leaderboard/metrics";
import type { BoardQuery } from "@/lib/leaderboard/query";
import { captionOf } from "./slice-bar";

const MAX_APART = 12;

function AxisChoice({
  name,
  label,
  value,
  options,
}: {
  name: string;
  label: string;
  value: MetricName;
  options: readonly MetricName[];
}) {
  return (
    <select name={name} aria-label={label} defaultValue={value} className="input text-xs">
      {options.map((option) => (
        <option key={option} value={option}>
          {METRICS[option].label}
        </option>
      ))}
    </select>
  );
}

export function ChartPanel({
  board,
  query: { x, y },
  here,
}: {
  board: Board;
  query: BoardQuery;
  here: Here;
}) {
  const { points, apart, leftOut } = chartOf(board.ranking.entries, board.matching, { x, y });
  const hollow = points.some(({ submissionId }) => !submissionId)
    ? " Hollow points are reported by their authors."
    : "";
  const grey = points.some(({ filteredOut }) => filteredOut)
    ? " Grey points are outside the filter, and are shown because they are on the frontier."
    : "";
  const key = `The dashed line is the whole board's frontier: nothing is both cheaper and better.${grey}${hollow}`;
  const axes = (
    <QueryForm here={here} className="flex items-center gap-1.5 text-xs text-soft">
      <AxisChoice name="y" label="Vertical axis" value={y} options={SCORE_AXES} />
      by
      <AxisChoice name="x" label="Horizontal axis" value={x} options={COST_AXES} />
    </QueryForm>
  );
  return (
    <Section title="Cost and accuracy" aside={axes}>
      {points.length ? (
        <>
          <CostChart points={points} x={x} y={y} caption={`${captionOf(board)} ${key}`} />
          <p className="text-xs text-soft">
            {board.filter} {key} Costs are self-reported.
            {leftOut > 0 &&
              ` ${plural(leftOut, "lower-scoring system is", "lower-scoring systems are")} left out.`}
          </p>
          <details className="text-xs">
            <summary className="link py-1">The chart as a table</summary>
            <Table
              label="The chart's points"
              head={["System", METRICS[y].label, METRICS[x].label, "On the frontier"]}
            >
              {points.map(({ system, score, cost, onFrontier, filteredOut }, at) => (
                <tr key={at}>
                  <th scope="row" className="text">
                    {system}
                    {filteredOut && " (outside the filter)"}
                  </th>
                  <td>{METRICS[y].format(score)}</td>
                  <td>{METRICS[x].format(cost)}</td>
                  <td>{onFrontier ? "yes" : "no"}</td>
                </tr>
              ))}
            </Table>
          </details>
        </>
      ) : (
        <Empty title="Nothing to chart">
          <p>
            No system here has a figure for{" "}
            {board.matching.some((entry) => entry[y] !== null)
              ? `${METRICS[x].label.toLowerCase()}. That comes from a run's files${x === "latencySeconds" ? "" : ", or from a total cost that its owner gives"}.`
              : `${METRICS[y].label}. Choose another axis.`}
          </p>
        </Empty>
      )}
      {apart.length > 0 && (
        <Table
          label="Systems that are not on the chart"
          head={["Not on the chart", "Why", METRICS[y].label]}
          textColumns={2}
        >
          {apart.slice(0, MAX_APART).map(({ system, score, reason }, at) => (
            <tr key={at}>
              <th scope="row" className="text wrap-anywhere">
                <Swatch system={system} />
                {system}
              </th>
              <td className="text text-soft">{reason}</td>
              <td>{METRICS[y].format(score)}</td>
            </tr>
          ))}
        </Table>
      )}
      {apart.length > MAX_APART && (
        <p className="text-xs text-soft">
          And {apart.length - MAX_APART} more, which the ranking lists.
        </p>
      )}
    </Section>
  );
}
