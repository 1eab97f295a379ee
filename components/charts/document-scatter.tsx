"use client";

import { CartesianGrid, ReferenceLine, Scatter, ScatterChart, XAxis, YAxis } from "recharts";
import { percent, wholePercent } from "@/lib/display";
import { seriesColour } from "./colour";
import type { Series } from "./dot-plot";
import { AXIS, axisLabel, ChartFrame, ChartTip, GRID, MARGIN, scoreSide } from "./frame";
import { scoreAxis } from "./scales";

interface Point {
  name: string;
  /** How many more documents lie on the same spot. */
  others: number;
  a: number;
  b: number;
}

const MAX_NAME = 32;

/** Cut in the middle, because two runs of one system differ only at the end. */
const shortened = (name: string) =>
  name.length > MAX_NAME ? `${name.slice(0, 12)}…${name.slice(13 - MAX_NAME)}` : name;

const tip = ({ name, others, a, b }: Point) => (
  <>
    <b>{name}</b>
    {others > 0 && ` and ${others} more`}: {percent(a)} against {percent(b)}
  </>
);

/** Each document's value F1 under two systems, in the colour of the one that wins it. */
export function DocumentScatter({
  a,
  b,
  points,
  caption,
}: {
  a: Series;
  b: Series;
  points: Point[];
  caption: string;
}) {
  const title = `Accuracy of each document: ${a.name} against ${b.name}`;
  const axis = scoreAxis(points.flatMap((point) => [point.a, point.b]));
  const scale = { ...axis, type: "number" as const, tickFormatter: wholePercent };
  const [low, high] = axis.domain;
  const dot = ({ cx, cy, payload }: { cx?: number; cy?: number; payload?: Point }) => (
    <circle
      cx={cx}
      cy={cy}
      r={Math.min(9, 3.5 + Math.log2(1 + payload!.others))}
      fillOpacity={0.75}
      fill={
        payload!.a === payload!.b
          ? "var(--soft)"
          : seriesColour(payload!.a > payload!.b ? a.series : b.series)
      }
    />
  );
  return (
    <ChartFrame
      name="documents"
      notes={[{ text: `${caption} Each point is a document's value F1.` }]}
    >
      <ScatterChart margin={{ ...MARGIN, bottom: 32 }} title={title} aria-label={title}>
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} {...scale} dataKey="a" label={axisLabel(shortened(a.name), "x")} />
        <YAxis {...scale} {...scoreSide(shortened(b.name))} dataKey="b" />
        <ReferenceLine
          segment={[
            { x: low, y: low },
            { x: high, y: high },
          ]}
          stroke="var(--soft)"
          strokeOpacity={0.5}
        />
        <ChartTip tell={tip} />
        <Scatter data={points} shape={dot} isAnimationActive={false} />
      </ScatterChart>
    </ChartFrame>
  );
}
