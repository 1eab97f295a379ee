import type { ReactNode } from "react";
import { Legend, seriesOfKind } from "@/components/charts/colour";
import { LazyCostChart } from "@/components/charts/lazy";
import { ChoiceMenu } from "@/components/ui/menu";
import { Section } from "@/components/ui/section";
import { varied } from "@/components/ui/url";
import { metricsWithData } from "@/lib/leaderboard/views/columns";
import { KIND_NAMES, KINDS } from "@/lib/leaderboard/rankings/kinds";
import { COST_AXES, METRICS, SCORE_AXES, type MetricName } from "@/lib/leaderboard/scores/figures";
import { chartCaption, type View } from "@/lib/leaderboard/views/view";
import type { BoardProps } from "./props";

interface CardProps {
  view: View;
  /** The board's address. */
  board: string;
  /** What a saved copy says in place of the benchmark's name. */
  title?: string;
  /** Controls, beside the legend. */
  children?: ReactNode;
}

export function ChartCard({ view, board, title = view.title, children }: CardProps) {
  if (!view.chart) return null;
  const { points, x, y, notes } = view.chart;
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
        <LazyCostChart {...{ points, x, y, board }} caption={chartCaption(view, title)} />
      </div>
      <p className="text-xs text-soft">{notes.join(" ")}</p>
    </Section>
  );
}

export function ChartPanel({ board, here, view }: BoardProps & { view: View }) {
  if (!view.chart) return null;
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
  return (
    <ChartCard view={view} board={board.benchmark.slug}>
      {axis("y", view.chart.y, SCORE_AXES)}
      {axis("x", view.chart.x, COST_AXES)}
    </ChartCard>
  );
}
