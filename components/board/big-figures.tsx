import type { ReactNode } from "react";
import { LowerBound } from "@/components/ui/figure";
import { intervalText, percent, markEstimate, perThousand } from "@/lib/display";
import { costDoubt, type Entry } from "@/lib/leaderboard/rankings/entries";
import { METRICS, type MetricName } from "@/lib/leaderboard/scores/figures";

export function BigFigure({ value, children }: { value: ReactNode; children: ReactNode }) {
  return (
    <p>
      <span className="block text-xl font-bold tracking-tight sm:text-2xl">{value}</span>
      <span className="aside">{children}</span>
    </p>
  );
}

/** What a card says first of an entry. */
export function ScoreAndCost({ entry, figure }: { entry: Entry; figure: MetricName }) {
  const score = (
    <>
      <LowerBound exact={entry.exact} />
      {percent(entry[figure])}
    </>
  );
  return (
    <>
      <BigFigure value={score}>
        {METRICS[figure].label.toLowerCase()}
        {entry.interval && <span title="95% interval"> ({intervalText(entry.interval)})</span>}
      </BigFigure>
      {entry.costPerPage !== null && (
        <BigFigure value={perThousand(entry.costPerPage)}>
          {costDoubt(entry) ?? markEstimate("per 1,000 pages", entry)}
        </BigFigure>
      )}
    </>
  );
}
