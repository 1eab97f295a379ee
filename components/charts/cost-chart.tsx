"use client";

import { useRouter } from "next/navigation";
import { use } from "react";
import { systemHref } from "@/components/board/links";
import { LinksOpenApart } from "@/components/ui/link";
import type { ChartPoint } from "@/lib/leaderboard/views/chart";
import { METRICS, type MetricName } from "@/lib/leaderboard/scores/figures";
import { axisLabel } from "./frame";
import { logAxis } from "./scales";
import { ScorePlot } from "./score-plot";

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
  const title = `${METRICS[y].label} against ${METRICS[x].label.toLowerCase()}`;
  const [from, to] = costs.domain;
  const along = ({ cost }: ChartPoint) => Math.log(cost / from) / Math.log(to / from);
  const details = ({ score, cost, onFrontier, isEstimate }: ChartPoint) => (
    <>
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
    </>
  );
  return (
    <ScorePlot
      name="cost-and-accuracy"
      {...{ title, caption, points, along, details }}
      scoreLabel={METRICS[y].label}
      xAxis={{
        ...costs,
        dataKey: "cost",
        scale: "log",
        allowDataOverflow: true,
        tickFormatter: x === "latencySeconds" ? (value) => `${value} s` : priceTick,
        label: axisLabel(METRICS[x].label, "x"),
      }}
      onOpen={({ systemSlug }) => open(systemHref(systemSlug, board))}
    />
  );
}
