import type { ComponentProps, ReactNode } from "react";
import { CartesianGrid, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from "recharts";
import { wholePercent } from "@/lib/display";
import { Annotations } from "./annotations";
import { KindMark } from "./colour";
import { Dot, legendOf, type Point } from "./dots";
import { AXIS, axisLabel, ChartFrame, ChartTip, GRID, MARGIN } from "./frame";
import { scoreAxis } from "./scales";

interface Props<T> {
  /** Of the saved file. */
  name: string;
  title: string;
  caption: string;
  points: T[];
  xAxis: ComponentProps<typeof XAxis>;
  scoreLabel: string;
  /** How far along the x axis a point lies, from 0 to 1. */
  along(point: T): number;
  /** What its tooltip says below the system's name. */
  details(point: T): ReactNode;
  onOpen(point: T): void;
}

/** Systems' scores against something else, a dot for each. */
export function ScorePlot<T extends Point>(props: Props<T>) {
  const { name, title, caption, points, xAxis, scoreLabel, along, details, onOpen } = props;
  const scores = scoreAxis(points.map(({ score }) => score));
  const tip = (point: T) => (
    <ChartTip>
      <p className="font-semibold">
        <KindMark kind={point.kind} />
        {point.system}
      </p>
      {details(point)}
    </ChartTip>
  );
  return (
    <ChartFrame
      name={name}
      notes={[...legendOf(points), { text: `${title}. ${caption}` }]}
      height="100%"
    >
      <ScatterChart margin={MARGIN} title={title} aria-label={title}>
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} type="number" {...xAxis} />
        <YAxis
          {...AXIS}
          {...scores}
          type="number"
          dataKey="score"
          width={56}
          label={axisLabel(scoreLabel, "y")}
          interval={0}
          tickFormatter={wholePercent}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={false}
          content={({ payload }) => payload?.[0] && tip(payload[0].payload as T)}
        />
        <Annotations
          points={points.map((point) => ({ ...point, along: along(point) }))}
          scores={scores.domain}
        />
        <Scatter
          data={points}
          shape={<Dot />}
          isAnimationActive={false}
          onClick={(_, at) => onOpen(points[at]!)}
        />
      </ScatterChart>
    </ChartFrame>
  );
}
