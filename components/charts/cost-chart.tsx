"use client";

import { useRouter } from "next/navigation";
import { use } from "react";
import { CartesianGrid, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from "recharts";
import { systemHref } from "@/components/board/links";
import { LinksOpenApart } from "@/components/ui/link";
import type { ChartPoint } from "@/lib/leaderboard/views/chart";
import { KIND_NAMES, KINDS } from "@/lib/leaderboard/rankings/kinds";
import { METRICS, type MetricName } from "@/lib/leaderboard/scores/figures";
import { Annotations } from "./annotations";
import { KindMark, seriesColour, seriesOfKind, SHAPES } from "./colour";
import { AXIS, axisLabel, ChartFrame, ChartTip, GRID, MARGIN, wholePercent } from "./frame";
import { logAxis, scoreAxis } from "./scales";

function Dot({ cx, cy, payload }: { cx?: number; cy?: number; payload?: ChartPoint }) {
  const { kind, onFrontier, system } = payload!;
  const series = seriesOfKind(kind);
  return (
    <g transform={`translate(${cx} ${cy})`} cursor="pointer" data-system={system}>
      <circle r={11} fill="transparent" />
      <path
        d={SHAPES[series]}
        transform={onFrontier ? "scale(1.2)" : undefined}
        fill={seriesColour(series)}
        fillOpacity={onFrontier ? 1 : 0.6}
      />
    </g>
  );
}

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
  const kinds = KIND_NAMES.filter((kind) => points.some((point) => point.kind === kind));
  const legend = kinds.map((kind) => ({
    text: KINDS[kind].label,
    colour: seriesColour(seriesOfKind(kind)),
    shape: SHAPES[seriesOfKind(kind)],
  }));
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
      notes={[...(legend.length > 1 ? legend : []), { text: `${title}. ${caption}` }]}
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
        <Annotations points={points} costs={costs.domain} scores={scores.domain} />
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
