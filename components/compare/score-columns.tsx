import { Mark } from "@/components/charts/colour";
import { Heat } from "@/components/ui/heat";
import { inPoints } from "@/lib/display";
import { detailedRuns } from "@/lib/leaderboard/comparisons/documents";
import type { Comparison } from "@/lib/leaderboard/comparisons/read-comparison";

export const runHeads = (comparison: Comparison) =>
  detailedRuns(comparison).map(({ series }) => (
    <span key={series} className="inline-block min-w-14">
      <Mark series={series} />
      {comparison.names[series]}
    </span>
  ));

export const scoreCells = (scores: (number | null)[]) =>
  scores.map((score, at) => (
    <td key={at}>
      {score === null ? (
        <span className="aside">skipped</span>
      ) : (
        <Heat score={score}>{inPoints(score)}</Heat>
      )}
    </td>
  ));
