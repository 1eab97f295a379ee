import { KindMark } from "@/components/charts/colour";
import { KIND_NAMES, KINDS } from "@/lib/leaderboard/rankings/kinds";
import { barScaleText } from "@/lib/leaderboard/views/bar-scale";
import type { View } from "@/lib/leaderboard/views/view";

/** What a reader needs before the first row: how the bars are drawn, and words that are not plain. */
export function TableKey({ view: { scale, columns, rows } }: { view: View }) {
  const kinds = KIND_NAMES.filter((kind) => rows.some(({ system }) => system?.kind === kind));
  return (
    <div className="aside space-y-0.5">
      <p>
        {barScaleText(scale)}{" "}
        {rows.some(({ interval, rank }) => interval && rank) && (
          <>
            Whiskers are 95% intervals
            <span className="max-sm:hidden">
              : how far other documents of this kind could move a score
            </span>
            .{" "}
          </>
        )}
        {columns.some(({ figure }) => figure === "wordF1") && (
          <span className="max-sm:hidden">
            Word evidence is how well a system points to its right values on the page.
          </span>
        )}
      </p>
      {/* A wider table names each row's kind. */}
      {kinds.length > 1 && (
        <p className="flex flex-wrap gap-x-3 sm:hidden">
          {kinds.map((kind) => (
            <span key={kind}>
              <KindMark kind={kind} />
              {KINDS[kind].label}
            </span>
          ))}
        </p>
      )}
    </div>
  );
}
