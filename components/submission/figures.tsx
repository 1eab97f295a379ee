import { MetricLabel } from "@/components/ui/figure";
import { intervalText } from "@/lib/display";
import { Section } from "@/components/ui/section";
import { allMetrics, figureText } from "@/lib/leaderboard/scores/figures";
import type { Summary } from "@/lib/scoring";
import type { Range } from "@/lib/stats/sample";

interface Props {
  summary: Summary;
  intervals: Record<string, Range | null>;
  version: { rulebook: string; signature: string };
}

/** Every figure that the run has, beside its accuracy. */
export function Figures({ summary, intervals, version }: Props) {
  const names = allMetrics(version.rulebook).filter(
    (name) => name !== "valueF1" && summary[name] !== null,
  );
  return (
    <Section title="Other figures" note="Below each score is its 95% interval.">
      <dl className="grid grid-cols-[repeat(auto-fill,minmax(9.5rem,1fr))] gap-x-3 gap-y-4">
        {names.map((name) => (
          <div key={name}>
            <dt className="text-xs text-soft">
              <MetricLabel name={name} />
            </dt>
            <dd data-metric={name} className="text-lg font-semibold">
              {figureText(summary, name)}
            </dd>
            {intervals[name] && <dd className="aside">{intervalText(intervals[name])}</dd>}
          </div>
        ))}
      </dl>
      <details className="text-[13px] text-soft">
        <summary className="py-1">Details of the scoring</summary>
        <p className="wrap-anywhere">
          Scores can be compared when they share this signature: <code>{version.signature}</code>
        </p>
      </details>
    </Section>
  );
}
