import type { ReactNode } from "react";
import { Legend, seriesOfKind } from "@/components/charts/colour";
import type { CostChartProps } from "@/components/charts/cost-chart";
import { LazyCostChart } from "@/components/charts/lazy";
import { ChoiceMenu } from "@/components/ui/menu";
import { Section } from "@/components/ui/section";
import { varied } from "@/components/ui/url";
import { plural } from "@/lib/display";
import { chartAxesOf, chartOf } from "@/lib/leaderboard/rankings/chart";
import { metricsWithData } from "@/lib/leaderboard/rankings/columns";
import { KIND_NAMES, KINDS } from "@/lib/leaderboard/rankings/kinds";
import { COST_AXES, METRICS, SCORE_AXES, type MetricName } from "@/lib/leaderboard/scores/figures";
import type { BoardProps } from "./props";
import { captionOf } from "./slice-bar";

const MAX_NAMED = 3;

function absenceOf(apart: { system: string; reason: string }[]): string {
  const sentences = [...new Set(apart.map(({ reason }) => reason))].map((reason) => {
    const names = apart.filter((each) => each.reason === reason).map(({ system }) => system);
    const who =
      names.length > MAX_NAMED
        ? plural(names.length, "system")
        : new Intl.ListFormat("en-GB").format(names);
    return `${who} (${reason})`;
  });
  return apart.length ? `Not shown: ${sentences.slice(0, MAX_NAMED).join("; ")}.` : "";
}

interface CardProps extends CostChartProps {
  note: ReactNode;
  /** Controls, beside the legend. */
  children?: ReactNode;
}

export function ChartCard({ points, x, y, caption, note, children }: CardProps) {
  const key = [
    `The dashed line is the whole board's frontier: nothing is both ${x === "latencySeconds" ? "faster" : "cheaper"} and better.`,
    points.some(({ filteredOut }) => filteredOut) &&
      "Grey points are on it, but outside the filter.",
  ]
    .filter(Boolean)
    .join(" ");
  const kinds = KIND_NAMES.filter((kind) => points.some((point) => point.kind === kind));
  const aside = (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-2">
      {kinds.length > 1 && (
        <div className="mr-2">
          <Legend
            items={kinds.map((kind) => ({ label: KINDS[kind].label, series: seriesOfKind(kind) }))}
          />
        </div>
      )}
      {children}
    </div>
  );
  return (
    <Section
      title={`${METRICS[y].label} against ${x === "latencySeconds" ? "time" : "cost"}`}
      aside={aside}
    >
      <div className="h-80">
        <LazyCostChart
          points={points}
          x={x}
          y={y}
          caption={`${caption} ${METRICS[y].label} is upwards. ${key}`}
        />
      </div>
      <p className="text-xs text-soft">
        {key} Costs are as their owners state them. {note}
      </p>
    </Section>
  );
}

export function ChartPanel({ board, query, here }: BoardProps) {
  const axes = chartAxesOf(board, query);
  if (!axes) return null;
  const { points, apart, leftOut } = chartOf(board.ranked, board.matching, axes);
  if (!points.length) return null;

  const known = metricsWithData(board);
  const axis = (name: "x" | "y", chosen: MetricName, options: readonly MetricName[]) => {
    const choices = options
      .filter((option) => known.includes(option))
      .map((option) => ({
        label: METRICS[option].label,
        href: varied(here, { [name]: option }),
        chosen: option === chosen,
      }));
    return (
      choices.length > 1 && (
        <ChoiceMenu
          label={METRICS[chosen].label}
          choices={choices}
          className="button button-small"
        />
      )
    );
  };
  const lower = leftOut
    ? `${plural(leftOut, "lower-scoring system is", "lower-scoring systems are")} left out.`
    : "";
  return (
    <ChartCard
      points={points}
      {...axes}
      caption={captionOf(board)}
      note={`${absenceOf(apart)} ${lower}`}
    >
      {axis("y", axes.y, SCORE_AXES)}
      {axis("x", axes.x, COST_AXES)}
    </ChartCard>
  );
}
