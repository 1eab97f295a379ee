import { barScaleText } from "@/lib/leaderboard/views/bar-scale";
import type { View } from "@/lib/leaderboard/views/view";

/** What a reader needs before the first row: how the bars are drawn, and words that are not plain. */
export function TableKey({ view: { scale, columns, rows } }: { view: View }) {
  const hasEvidence = columns.some(({ figure }) => figure === "wordF1");
  const hasWhiskers = rows.some(({ interval, rank }) => interval && rank);
  const words = [
    hasWhiskers &&
      "A whisker is the 95% interval: how far other documents of this kind could move the score.",
    hasEvidence && "Word evidence is how well a system points to its right values on the page.",
  ].filter(Boolean);
  const bars = barScaleText(scale);
  if (!bars && !words.length) return null;
  return (
    <p className={`aside ${bars ? "" : "max-sm:hidden"}`}>
      {bars} <span className="max-sm:hidden">{words.join(" ")}</span>
    </p>
  );
}
