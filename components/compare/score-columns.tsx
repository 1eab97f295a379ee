import { Mark } from "@/components/charts/colour";
import { mistakesHref } from "@/components/mistakes/links";
import { Heat } from "@/components/ui/heat";
import type { Changes } from "@/components/ui/url";
import { detailedRuns } from "@/lib/leaderboard/comparisons/documents";
import type { Comparison } from "@/lib/leaderboard/comparisons/read-comparison";
import type { Run } from "@/lib/leaderboard/scores/runs";
import { placeOf } from "./props";

type Side = { run?: Run; series: number };

export const runHeads = (comparison: Comparison, sides: Side[] = detailedRuns(comparison)) =>
  sides.map(({ series }) => (
    <span key={series} className="inline-block min-w-14">
      <Mark series={series} />
      {comparison.names[series]}
    </span>
  ));

/** A run's score that is short of perfect opens the mistakes behind it. */
export const scoreCells = (
  comparison: Comparison,
  scores: (number | null)[],
  filter: Changes,
  sides: Side[] = detailedRuns(comparison),
) =>
  scores.map((score, at) => {
    const { run } = sides[at]!;
    const href = run && score !== 1 && mistakesHref(placeOf(comparison, run), filter);
    return (
      <td key={at}>
        {score === null ? (
          <span className="aside">skipped</span>
        ) : (
          <Heat score={score} href={href} />
        )}
      </td>
    );
  });
