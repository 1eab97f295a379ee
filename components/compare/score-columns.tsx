import { Mark } from "@/components/charts/colour";
import { mistakesHref } from "@/components/mistakes/links";
import { Heat } from "@/components/ui/heat";
import { Link } from "@/components/ui/link";
import type { Changes } from "@/components/ui/url";
import { inPoints } from "@/lib/display";
import { detailedRuns } from "@/lib/leaderboard/comparisons/documents";
import type { Comparison } from "@/lib/leaderboard/comparisons/read-comparison";
import { placeOf } from "./props";

export const runHeads = (comparison: Comparison) =>
  detailedRuns(comparison).map(({ series }) => (
    <span key={series} className="inline-block min-w-14">
      <Mark series={series} />
      {comparison.names[series]}
    </span>
  ));

/** A score that is short of perfect opens the mistakes behind it. */
export const scoreCells = (comparison: Comparison, scores: (number | null)[], filter: Changes) =>
  scores.map((score, at) => (
    <td key={at}>
      {score === null ? (
        <span className="aside">skipped</span>
      ) : score < 1 ? (
        <Link
          href={mistakesHref(placeOf(comparison, detailedRuns(comparison)[at]!.run), filter)}
          className="quiet-link"
        >
          <Heat score={score}>{inPoints(score)}</Heat>
        </Link>
      ) : (
        <Heat score={score}>{inPoints(score)}</Heat>
      )}
    </td>
  ));
