import { Figure, intervalText, LowerBound, MetricLabel } from "@/components/ui/figure";
import { percent } from "@/lib/display";
import { allMetrics } from "@/lib/leaderboard/metrics";
import type { Summary } from "@/lib/scoring";
import type { Range } from "@/lib/stats/sample";

interface Props {
  summary: Summary;
  intervals: Record<string, Range | null>;
  rulebook: string;
  costSpread: boolean;
}

export function Figures({ summary, intervals, rulebook, costSpread }: Props) {
  const costNote = costSpread
    ? "spread from a total"
    : summary.costCoverage
      ? `stated for ${percent(summary.costCoverage)}`
      : "";
  return (
    <dl className="grid grid-cols-[repeat(auto-fit,minmax(6.4rem,1fr))] gap-x-3 gap-y-4 border-y border-ink/70 py-3 tabular-nums">
      {allMetrics(rulebook).map((name) => (
        <div key={name}>
          <dt className="text-xs text-soft">
            <MetricLabel name={name} />
          </dt>
          <dd
            data-metric={name}
            className={
              name === "valueF1" ? "text-xl font-semibold text-accent" : "text-base leading-7"
            }
          >
            {name === "valueF1" && <LowerBound exact={summary.exact} />}
            <Figure name={name} value={summary[name]} />
          </dd>
          <dd className="text-[11px] text-soft">
            {intervals[name]
              ? `95%: ${intervalText(intervals[name])}`
              : name === "costPerPage" && costNote}
          </dd>
        </div>
      ))}
    </dl>
  );
}
