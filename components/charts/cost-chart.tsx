"use client";

import { useRouter } from "next/navigation";
import { use } from "react";
import { CartesianGrid, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from "recharts";
import { systemHref } from "@/components/board/links";
import { LinksOpenApart } from "@/components/ui/link";
import { wholePercent } from "@/lib/display";
import type { ChartPoint } from "@/lib/leaderboard/views/chart";
import { METRICS, type MetricName } from "@/lib/leaderboard/scores/figures";
import { Annotations } from "./annotations";
import { KindMark } from "./colour";
import { Dot, legendOf } from "./dots";
import { AXIS, axisLabel, ChartFrame, ChartTip, GRID, MARGIN } from "./frame";
import { logAxis, scoreAxis } from "./scales";

const priceTick = (perPage: number) =>
  `$${(1000 * perPage).toLocaleString("en-US", { maximumSignificantDigits: 2 })}`;

interface Props {
  /** The address of the board. */
  board: string;
  points: ChartPoint[];
  x: MetricName;
  y: MetricName;
  caption: string;
}

export function CostChart({ points, x, y, board, caption }: Props) {
  const router = useRouter();
  const open = use(LinksOpenApart) ? (href: string) => window.open(href) : router.push;
  const costs = logAxis(
    points.map(({ cost }) => cost),
    window.innerWidth < 640 ? 5 : 10,
  );
  const scores = scoreAxis(points.map(({ score }) => score));
  const title = `${METRICS[y].label} against ${METRICS[x].label.toLowerCase()}`;
  const [from, to] = costs.domain;
  const along = (cost: number) => Math.log(cost / from) / Math.log(to / from);
  const tip = ({ system, kind, score, cost, onFrontier, isEstimate }: ChartPoint) => (
    <ChartTip>
      <p className="font-semibold">
        <KindMark kind={kind} />
        {system}
      </p>
      <p>
        {METRICS[y].label}: {METRICS[y].format(score)}
      </p>
      <p>
        {METRICS[x].label}: {METRICS[x].format(cost)} {isEstimate && "(estimated)"}
      </p>
      {onFrontier && (
        <p className="text-soft">
          No system here is both {x === "latencySeconds" ? "faster" : "cheaper"} and better.
        </p>
      )}
    </ChartTip>
  );
  return (
    <ChartFrame
      name="cost-and-accuracy"
      notes={[...legendOf(points), { text: `${title}. ${caption}` }]}
      height="100%"
    >
      <ScatterChart margin={MARGIN} title={title} aria-label={title}>
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          {...costs}
          type="number"
          dataKey="cost"
          scale="log"
          allowDataOverflow
          tickFormatter={x === "latencySeconds" ? (value) => `${value} s` : priceTick}
          label={axisLabel(METRICS[x].label, "x")}
        />
        <YAxis
          {...AXIS}
          {...scores}
          type="number"
          dataKey="score"
          width={56}
          label={axisLabel(METRICS[y].label, "y")}
          interval={0}
          tickFormatter={wholePercent}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={false}
          content={({ payload }) => payload?.[0] && tip(payload[0].payload as ChartPoint)}
        />
        <Annotations
          points={points.map((point) => ({ ...point, along: along(point.cost) }))}
          scores={scores.domain}
        />
        <Scatter
          data={points}
          shape={<Dot />}
          isAnimationActive={false}
          onClick={(_, at) => open(systemHref(points[at]!.systemSlug, board))}
        />
      </ScatterChart>
    </ChartFrame>
  );
}
