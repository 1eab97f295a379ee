"use client";

import {
  CartesianGrid,
  ReferenceLine,
  Scatter,
  ScatterChart,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import { percent } from "@/lib/display";
import { seriesColour } from "./colour";
import type { Series } from "./dot-plot";
import { AXIS, axisLabel, ChartFrame, ChartTip, GRID, MARGIN, wholePercent } from "./frame";

interface Point {
  name: string;
  /** How many more documents lie on the same spot. */
  others: number;
  a: number;
  b: number;
}

const SCALE = { type: "number" as const, domain: [0, 1], tickFormatter: wholePercent };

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
      height="100%"
    >
      <ScatterChart margin={MARGIN} title={title} aria-label={title}>
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} {...SCALE} dataKey="a" label={axisLabel(a.name.slice(0, 36), "x")} />
        <YAxis
          {...AXIS}
          {...SCALE}
          dataKey="b"
          width={54}
          label={axisLabel(b.name.slice(0, 36), "y")}
        />
        <ReferenceLine
          segment={[
            { x: 0, y: 0 },
            { x: 1, y: 1 },
          ]}
          stroke="var(--soft)"
          strokeOpacity={0.5}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={false}
          content={({ payload }) => {
            const point = payload?.[0]?.payload as Point | undefined;
            return (
              point && (
                <ChartTip>
                  <b>{point.name}</b>
                  {point.others > 0 && ` and ${point.others} more`}: {percent(point.a)} against{" "}
                  {percent(point.b)}
                </ChartTip>
              )
            );
          }}
        />
        <Scatter data={points} shape={dot} isAnimationActive={false} />
      </ScatterChart>
    </ChartFrame>
  );
}
