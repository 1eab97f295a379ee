import { ChartCard } from "@/components/board/chart-panel";
import { titleOf } from "@/lib/citations/reference";
import type { Citation } from "@/lib/citations/types";
import { day, plural } from "@/lib/display";
import type { ChartPoint } from "@/lib/leaderboard/rankings/chart";

export function CitedChart({ citation }: { citation: Citation }) {
  const { chart, places, createdAt } = citation;
  if (!chart) return null;
  const points = places.flatMap(({ row, listed }): ChartPoint[] => {
    if (!row?.onChart) return [];
    const { entry, onFrontier } = row;
    const { system, systemSlug, kind } = entry;
    const figures = { cost: entry[chart.x]!, score: entry[chart.y]! };
    return [{ system, systemSlug, kind, ...figures, onFrontier, filteredOut: !listed }];
  });
  if (points.every(({ filteredOut }) => filteredOut)) return null;
  const absent = places.filter(({ row, listed }) => listed && !row?.onChart).length;
  return (
    <ChartCard
      // The frontier is drawn in the order of its points.
      points={points.toSorted((a, b) => a.cost - b.cost)}
      {...chart}
      caption={`${titleOf(citation)}, frozen on ${day(createdAt)}.`}
      note={absent > 0 && `${plural(absent, "entry is", "entries are")} only in the table.`}
    />
  );
}
