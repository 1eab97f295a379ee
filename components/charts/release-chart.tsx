"use client";

import { useRouter } from "next/navigation";
import { CartesianGrid, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from "recharts";
import { systemHref } from "@/components/board/links";
import { percent, wholePercent } from "@/lib/display";
import type { TimePoint } from "@/lib/leaderboard/overview/timeline";
import { Annotations } from "./annotations";
import { KindMark } from "./colour";
import { Dot, legendOf } from "./dots";
import { AXIS, axisLabel, ChartFrame, ChartTip, GRID, MARGIN } from "./frame";
import { monthAxis, scoreAxis } from "./scales";

const MONTH = new Intl.DateTimeFormat("en-US", {
  month: "short",
  year: "numeric",
  timeZone: "UTC",
});

interface Props {
  /** The address of the board. */
  board: string;
  table?: string;
  points: TimePoint[];
  /** The name of its figure. */
  label: string;
  caption: string;
}

export function ReleaseChart({ board, table, points, label, caption }: Props) {
  const router = useRouter();
  const times = monthAxis(
    points.map(({ time }) => time),
    window.innerWidth < 640 ? 4 : 9,
  );
  const scores = scoreAxis(points.map(({ score }) => score));
  const [from, to] = times.domain;
  const title = `${label} by the model’s release date`;
  const tip = ({ system, kind, score, released, configuration, openWeights }: TimePoint) => (
    <ChartTip>
      <p className="font-semibold">
        <KindMark kind={kind} />
        {system}
      </p>
      <p>
        {label}: {percent(score)}
      </p>
      <p>
        Model released {released}
        {openWeights && ", with open weights"}
      </p>
      <p className="text-soft">{configuration}</p>
    </ChartTip>
  );
  return (
    <ChartFrame
      name="release-date"
      notes={[...legendOf(points), { text: `${title}. ${caption}` }]}
      height="100%"
    >
      <ScatterChart margin={MARGIN} title={title} aria-label={title}>
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          {...times}
          type="number"
          dataKey="time"
          tickFormatter={(time: number) => MONTH.format(time)}
          label={axisLabel("Release date", "x")}
        />
        <YAxis
          {...AXIS}
          {...scores}
          type="number"
          dataKey="score"
          width={56}
          label={axisLabel(label, "y")}
          interval={0}
          tickFormatter={wholePercent}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={false}
          content={({ payload }) => payload?.[0] && tip(payload[0].payload as TimePoint)}
        />
        <Annotations
          points={points.map((point) => ({ ...point, along: (point.time - from) / (to - from) }))}
          scores={scores.domain}
        />
        <Scatter
          data={points}
          shape={<Dot />}
          isAnimationActive={false}
          onClick={(_, at) => router.push(systemHref(points[at]!.systemSlug, board, table))}
        />
      </ScatterChart>
    </ChartFrame>
  );
}
