import { seriesColour } from "@/components/charts/colour";
import type { Range } from "@/lib/stats/sample";

const share = (fraction: number) => `${(100 * fraction).toFixed(1)}%`;

/** A score from 0 to 1, with its interval as a whisker. The figures stand beside it as text. */
export function ScoreBar({
  score,
  interval,
  series,
  notch,
}: {
  score: number;
  interval?: Range | null;
  series: number;
  /** Where its scale changes. */
  notch?: number;
}) {
  return (
    <span aria-hidden className="score-bar">
      <i style={{ width: share(score), background: seriesColour(series) }} />
      {notch !== undefined && <u style={{ left: share(notch) }} />}
      {interval && (
        <b style={{ left: share(interval[0]), width: share(interval[1] - interval[0]) }} />
      )}
    </span>
  );
}
