import type { ComponentProps, ReactNode } from "react";
import { CartesianGrid, Scatter, ScatterChart, XAxis, YAxis } from "recharts";
import { Annotations } from "./annotations";
import { KindMark } from "./colour";
import { Dot, legendOf, type Point } from "./dots";
import { AXIS, ChartFrame, ChartTip, GRID, MARGIN, scoreSide } from "./frame";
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
    <>
      <p className="font-semibold">
        <KindMark kind={point.kind} />
        {point.system}
      </p>
      {details(point)}
    </>
  );
  return (
    <ChartFrame name={name} notes={[...legendOf(points), { text: `${title}. ${caption}` }]}>
      <ScatterChart margin={MARGIN} title={title} aria-label={title}>
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} type="number" {...xAxis} />
        <YAxis {...scoreSide(scoreLabel)} {...scores} type="number" dataKey="score" interval={0} />
        <ChartTip tell={tip} />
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
