import { Fold } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { Tooltip } from "@/components/ui/tooltip";
import { withQuery } from "@/components/ui/url";
import { can } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import { numberInLinks } from "@/lib/benchmarks/versions";
import type { Slice } from "@/lib/leaderboard/scores/catalog";
import { confidenceDetailOf } from "@/lib/leaderboard/confidence/pooled";
import { CONFIDENCE_METRICS, CONFIDENCE_NAMES } from "@/lib/leaderboard/scores/figures";
import type { Run } from "@/lib/leaderboard/scores/runs";
import type { Standings } from "@/lib/leaderboard/rankings/standings";
import type { Mistake } from "@/lib/scoring";
import { ReliabilityChart } from "./reliability-chart";
import { RiskChart } from "./risk-chart";
import { SurestMistakes } from "./surest-mistakes";

interface Props {
  viewer: Viewer;
  standings: Standings;
  run: Run;
  slice: Slice;
}

/**
 * A run's confidence: its figures, two charts and its surest mistakes. Nothing, if it states none.
 */
export async function RunConfidence({ viewer, standings, run, slice }: Props) {
  const { benchmark, catalog } = standings;
  const detail = await confidenceDetailOf(benchmark, run, slice);
  if (!detail) return null;
  const version = numberInLinks(standings.version);
  const cellHref = (document: string, { goldPath, path }: Mistake) =>
    withQuery(`/submissions/${run.submission.id}/document`, {
      id: document,
      version,
      verdict: goldPath === null ? "hallucinated" : "wrong",
      search: goldPath ?? path,
    });
  const mistakes = detail.surest.map((mistake) => {
    const { name } = catalog.documents[slice.positions[mistake.document]!]!;
    return { ...mistake, name, href: cellHref(name, mistake) };
  });
  return (
    <Section
      id="confidence"
      title="Confidence"
      note={
        <>
          Whether its scores tell its right values from its wrong ones.{" "}
          <Link
            href={withQuery(`/benchmarks/${benchmark.slug}/choose`, { tag: slice.tags, version })}
          >
            See what published runs would cost at your target accuracy.
          </Link>
        </>
      }
    >
      <dl className="flex flex-wrap gap-x-8 gap-y-2">
        {CONFIDENCE_NAMES.filter((name) => detail.figures[name] !== null).map((name) => (
          <div key={name}>
            <dt className="text-xs text-soft">
              <Tooltip text={CONFIDENCE_METRICS[name].help}>
                {CONFIDENCE_METRICS[name].label}
              </Tooltip>
            </dt>
            <dd className="text-lg font-semibold">
              {CONFIDENCE_METRICS[name].format(detail.figures[name])}
            </dd>
          </div>
        ))}
      </dl>
      <Fold title="Charts, and the mistakes it was surest of">
        <div className="grid gap-x-8 gap-y-5 pt-2 md:grid-cols-2">
          <div className="space-y-1">
            <h3>What a threshold lets through</h3>
            <p className="aside">Lower is better. A value with no score is accepted last.</p>
            <RiskChart
              curves={[{ system: run.submission.system, series: 0, points: detail.curve }]}
            />
          </div>
          <div className="space-y-1">
            <h3>Whether its scores can be taken as chances</h3>
            <p className="aside">
              Below the dashed line it is too sure. A larger dot holds more values.
            </p>
            <ReliabilityChart bins={detail.bins} />
          </div>
        </div>
        {mistakes.length > 0 && can.seeDetail(viewer, benchmark) && (
          <div className="pt-2">
            <h3>The mistakes it was surest of</h3>
            <SurestMistakes mistakes={mistakes} />
          </div>
        )}
      </Fold>
    </Section>
  );
}
