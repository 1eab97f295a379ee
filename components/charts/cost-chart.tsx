"use client";

import { CartesianGrid, Scatter, ScatterChart, Tooltip, usePlotArea, XAxis, YAxis } from "recharts";
import type { ChartPoint } from "@/lib/leaderboard/chart";
import { METRICS, type MetricName } from "@/lib/leaderboard/metrics";
import { colourOf } from "./colour";
import { AXIS, axisLabel, ChartFrame, ChartTip, GRID, MARGIN, wholePercent } from "./frame";
import { LABEL_HEIGHT, placeLabels } from "./labels";

type Domain = [number, number];

const MAX_LABEL_LENGTH = 30;
const FONT_SIZE = 10;

/** Ticks at 1, 2 and 5 while they are few, else at powers of ten. */
function logAxis(costs: number[]): { domain: Domain; ticks: number[] } {
  const domain: Domain = [Math.min(...costs) / 1.8, Math.max(...costs) * 1.8];
  const [from, to] = domain.map((end) => Math.floor(Math.log10(end))) as Domain;
  const powers = Array.from({ length: to - from + 1 }, (_, at) => from + at);
  const ticksAt = (steps: number[]) =>
    powers
      .flatMap((power) => steps.map((step) => Number(`${step}e${power}`)))
      .filter((tick) => tick >= domain[0] && tick <= domain[1]);
  return {
    domain,
    ticks:
      [
        [1, 2, 5],
        [1, 3],
      ]
        .map(ticksAt)
        .find((ticks) => ticks.length <= 6) ?? ticksAt([1]),
  };
}

function scoreAxis(scores: number[]): { domain: Domain; ticks: number[] } {
  const step = Math.max(...scores) - Math.min(...scores) > 0.3 ? 10 : 5;
  const low = Math.max(0, Math.floor((100 * Math.min(...scores) - 2) / step) * step);
  const high = Math.min(100, Math.ceil((100 * Math.max(...scores) + 2) / step) * step);
  return {
    domain: [low / 100, high / 100],
    ticks: Array.from({ length: (high - low) / step + 1 }, (_, at) => (low + at * step) / 100),
  };
}

function Annotations({
  points,
  costs,
  scores,
}: {
  points: ChartPoint[];
  costs: Domain;
  scores: Domain;
}) {
  const area = usePlotArea();
  if (!area) return null;
  const ruler = new OffscreenCanvas(1, 1).getContext("2d")!;
  ruler.font = `${FONT_SIZE}px ${getComputedStyle(document.body).fontFamily}`;
  const marks = points.map(({ system, cost, score, onFrontier, filteredOut }) => {
    const letters = [...system];
    const text =
      letters.length > MAX_LABEL_LENGTH
        ? `${letters.slice(0, MAX_LABEL_LENGTH - 1).join("")}…`
        : system;
    const x = area.x + (area.width * Math.log(cost / costs[0])) / Math.log(costs[1] / costs[0]);
    const y = area.y + (area.height * (scores[1] - score)) / (scores[1] - scores[0]);
    return {
      x,
      y,
      text,
      onFrontier,
      filteredOut,
      width: Math.ceil(ruler.measureText(text).width) + 2,
    };
  });
  const corners = marks.filter(({ onFrontier }) => onFrontier);
  const frontier = corners.map(({ x, y }, at) => (at ? `H${x}V${y}` : `M${x} ${y}`));
  const steps = corners.flatMap(({ x, y }, at) => {
    const next = corners[at + 1] ?? { x: area.x + area.width, y };
    return [
      { x, y, width: next.x - x, height: 1 },
      { x: next.x, y: next.y, width: 1, height: y - next.y },
    ];
  });
  const places = placeLabels(
    marks,
    { ...area, y: 0, height: area.y + area.height, width: area.width + MARGIN.right },
    steps,
  );
  const labels = marks.flatMap((mark, at) => (places[at] ? { ...mark, place: places[at] } : []));
  return (
    <g pointerEvents="none">
      <path
        d={`${frontier.join("")}H${area.x + area.width}`}
        fill="none"
        stroke="var(--accent)"
        strokeWidth={1.25}
        strokeDasharray="4 3"
        strokeOpacity={0.6}
      />
      {labels.map(({ x, y, place }, at) => {
        const endX = Math.min(Math.max(x, place.x), place.x + place.width);
        const endY = Math.min(Math.max(y, place.y), place.y + LABEL_HEIGHT);
        return (
          <line
            key={at}
            x1={x}
            y1={y}
            x2={endX}
            y2={endY}
            stroke="var(--soft)"
            strokeOpacity={0.7}
            strokeWidth={0.75}
          />
        );
      })}
      {labels.map(({ text, place, filteredOut }, at) => (
        <text
          key={at}
          data-label
          x={place.x + 1}
          y={place.y + LABEL_HEIGHT - 2.5}
          fontSize={FONT_SIZE}
          fill={filteredOut ? "var(--soft)" : "var(--ink)"}
          stroke="var(--paper)"
          strokeWidth={2.5}
          paintOrder="stroke"
        >
          {text}
        </text>
      ))}
    </g>
  );
}

function Dot({ cx, cy, payload }: { cx?: number; cy?: number; payload?: ChartPoint }) {
  const colour = payload!.filteredOut ? "var(--soft)" : colourOf(payload!.system);
  return (
    <circle
      cx={cx}
      cy={cy}
      r={4}
      stroke={colour}
      strokeWidth={2}
      fill={payload!.submissionId ? colour : "var(--paper)"}
    />
  );
}

export function CostChart({
  points,
  x,
  y,
  caption,
}: {
  points: ChartPoint[];
  x: MetricName;
  y: MetricName;
  caption: string;
}) {
  const costs = logAxis(points.map(({ cost }) => cost));
  const scores = scoreAxis(points.map(({ score }) => score));
  const tick = (value: number) =>
    x === "latencySeconds" ? `${value} s` : `$${value < 1e-4 ? value.toExponential() : value}`;
  const title = `${METRICS[y].label} against ${METRICS[x].label.toLowerCase()}`;
  return (
    <ChartFrame
      name="cost-and-accuracy"
      notes={[{ text: caption }]}
      height={points.length > 25 ? 600 : 400}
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
          tickFormatter={tick}
          label={axisLabel(`${METRICS[x].label} (log scale)`, "x")}
        />
        <YAxis
          {...AXIS}
          {...scores}
          type="number"
          dataKey="score"
          width={54}
          interval={0}
          tickFormatter={wholePercent}
          label={axisLabel(METRICS[y].label, "y")}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={false}
          content={({ payload }) => {
            const point = payload?.[0]?.payload as ChartPoint | undefined;
            return (
              point && (
                <ChartTip>
                  <b>{point.system}</b> {METRICS[y].format(point.score)} at{" "}
                  {METRICS[x].format(point.cost)}
                  {point.onFrontier && ", on the frontier"}
                </ChartTip>
              )
            );
          }}
        />
        <Annotations points={points} costs={costs.domain} scores={scores.domain} />
        <Scatter data={points} shape={<Dot />} isAnimationActive={false} />
      </ScatterChart>
    </ChartFrame>
  );
}
