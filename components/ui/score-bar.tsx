import { seriesColour } from "@/components/charts/colour";
import type { Range } from "@/lib/stats/sample";

/** A share of a length, as a style or an SVG takes it. */
export const along = (share: number) => `${Number((100 * share).toFixed(1))}%`;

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
      <i style={{ width: along(score), background: seriesColour(series) }} />
      {notch !== undefined && <u style={{ left: along(notch) }} />}
      {interval && (
        <b style={{ left: along(interval[0]), width: along(interval[1] - interval[0]) }} />
      )}
    </span>
  );
}
