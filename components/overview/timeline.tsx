import { KindsLegend } from "@/components/charts/colour";
import { LazyReleaseChart } from "@/components/charts/lazy";
import { ChoiceMenu } from "@/components/ui/menu";
import { Section } from "@/components/ui/section";
import { varied, type Here } from "@/components/ui/url";
import { percent, plural } from "@/lib/display";
import type { Overview } from "@/lib/leaderboard/overview/read-overview";
import { timelinesOf } from "@/lib/leaderboard/overview/timeline";
import { METRICS } from "@/lib/leaderboard/scores/figures";

interface Props {
  overview: Overview;
  /** The key of the board to draw. */
  chosen?: string;
  here: Here;
}

export function Timeline({ overview, chosen, here }: Props) {
  const timelines = timelinesOf(overview);
  const inView = timelines.find(({ table }) => table.key === chosen) ?? timelines[0];
  if (!inView) return null;
  const { table, points, leftOut } = inView;
  const { label } = METRICS[table.figure];
  const choices = timelines.map((each) => ({
    label: each.table.name,
    href: varied(here, { chart: each.table.key }),
    chosen: each === inView,
    detail: String(each.points.length),
  }));
  const best = points.findLast(({ onFrontier }) => onFrontier)!;
  const caption = [
    `On ${table.name}, by ${table.publisher}.`,
    table.date?.text,
    "The line is the best score of any model released by then.",
    leftOut > 0 &&
      `It leaves out ${plural(leftOut, "system")} with no known date, such as extraction services, or with a partial run.`,
  ]
    .filter(Boolean)
    .join(" ");
  return (
    <Section
      id="by-date"
      title={`${label} by the model’s release date`}
      note={`No system with a dated model beats ${best.system}, at ${percent(best.score)}. Its model was released ${best.released}.`}
      aside={<ChoiceMenu label={`Benchmark: ${table.name}`} choices={choices} />}
    >
      <KindsLegend of={points} />
      <div className="h-80 sm:h-96">
        <LazyReleaseChart
          board={table.slug}
          table={table.which}
          points={points}
          label={label}
          caption={caption}
        />
      </div>
      <p className="aside">{caption}</p>
    </Section>
  );
}
