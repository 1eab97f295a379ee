"use client";

import { CartesianGrid, Line, LineChart, XAxis, YAxis } from "recharts";
import { percent } from "@/lib/display";
import { seriesColour } from "./colour";
import { fittedAxis } from "./dot-plot";
import { AXIS, axisLabel, ChartFrame, ChartTip, GRID, MARGIN, scoreSide } from "./frame";

const DASHES = [undefined, "6 3", "2 3"];

interface Props {
  name: string;
  caption: string;
  xLabel: string;
  yLabel: string;
  bins: string[];
  series: { system: string; values: (number | null)[] }[];
}

/** One line a system, over ordered bins. On the page, the table beside it is its legend. */
export function TrendChart({ name, caption, xLabel, yLabel, bins, series }: Props) {
  const data = bins.map((bin, at) => ({
    bin,
    ...Object.fromEntries(series.map(({ values }, line) => [`line${line}`, values[at]])),
  }));
  const legend = series.map(({ system }, line) => ({
    text: system,
    colour: seriesColour(line),
    dashes: DASHES[line % 3],
  }));
  const scores = series.flatMap(({ values }) => values.filter((value) => value !== null));
  const ticks = fittedAxis(scores).ticks.map((points) => points / 100);
  const title = `${yLabel} by ${xLabel}`;
  const tip = (point: Record<string, number | null>) =>
    series.map(({ system }, line) => (
      <div key={line}>
        {system}: {percent(point[`line${line}`])}
      </div>
    ));
  return (
    <ChartFrame name={name} notes={[...legend, { text: caption }]} height={280}>
      <LineChart data={data} margin={MARGIN} title={title} aria-label={title}>
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          dataKey="bin"
          padding={{ left: 24, right: 24 }}
          label={axisLabel(xLabel, "x")}
        />
        <YAxis {...scoreSide(yLabel)} domain={[ticks[0]!, ticks.at(-1)!]} ticks={ticks} />
        <ChartTip cursor tell={tip} />
        {series.map(({ system }, line) => (
          <Line
            key={line}
            name={system}
            dataKey={`line${line}`}
            stroke={seriesColour(line)}
            strokeWidth={1.75}
            strokeDasharray={DASHES[line % 3]}
            dot={{ r: 3, fill: seriesColour(line), strokeWidth: 0 }}
            connectNulls
            isAnimationActive={false}
          />
        ))}
      </LineChart>
    </ChartFrame>
  );
}
