"use client";

import { useRouter } from "next/navigation";
import { systemHref } from "@/components/board/links";
import { percent } from "@/lib/display";
import type { TimePoint } from "@/lib/leaderboard/overview/timeline";
import { axisLabel } from "./frame";
import { monthAxis } from "./scales";
import { ScorePlot } from "./score-plot";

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
  const [from, to] = times.domain;
  const title = `${label} by the model’s release date`;
  const details = ({ score, released, configuration, openWeights }: TimePoint) => (
    <>
      <p>
        {label}: {percent(score)}
      </p>
      <p>
        Model released {released}
        {openWeights && ", with open weights"}
      </p>
      <p className="text-soft">{configuration}</p>
    </>
  );
  return (
    <ScorePlot
      name="release-date"
      {...{ title, caption, points, details }}
      scoreLabel={label}
      xAxis={{
        ...times,
        dataKey: "time",
        tickFormatter: (time: number) => MONTH.format(time),
        label: axisLabel("Release date", "x"),
      }}
      along={({ time }) => (time - from) / (to - from)}
      onOpen={({ systemSlug }) => router.push(systemHref(systemSlug, board, table))}
    />
  );
}
