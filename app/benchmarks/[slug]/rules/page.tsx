import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { RulesForm } from "@/components/own-benchmark/rules-form";
import { Notice } from "@/components/ui/notice";
import { can } from "@/lib/accounts/access";
import { limitRate } from "@/lib/accounts/rate-limits";
import { versionInReview } from "@/lib/benchmarks/versions";
import { getStandings } from "@/lib/leaderboard/rankings/standings";
import { scoresByField } from "@/lib/own-benchmarks/field-scores";
import { findOwnBenchmark } from "@/lib/own-benchmarks/find";
import { rulesStamp } from "@/lib/own-benchmarks/rules/change-rules";
import { fieldsOf } from "@/lib/own-benchmarks/rules/read-rules";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("Rules of ");

export default page(async ({ viewer, params: { slug } }) => {
  const benchmark = await findOwnBenchmark(viewer, slug);
  await limitRate("costly requests", viewer);
  const version = await versionInReview(benchmark);
  const { current, catalog } = await getStandings(benchmark);
  const listed = await fieldsOf(version);
  const scores = await scoresByField(current, catalog.slice([]));
  const faults = new Map(scores.map((row) => [row.field, row.faults]));
  const fields = listed
    .map(({ field, kind, match, tolerance, critical }) => ({
      rule: { field, kind, match, tolerance, critical },
      faults: faults.get(field) ?? 0,
    }))
    .sort((a, b) => b.faults - a.faults);
  const stamp = rulesStamp(listed);
  return (
    <>
      <BenchmarkHeader viewer={viewer} benchmark={benchmark} version={version} tab="Rules" />
      {version.rulebook !== "declared" && (
        <Notice tone="warn">
          These files came with ExtractBench’s own scoring rules, which ask for exact values. Saving
          any change puts all of the rules below in their place.
        </Notice>
      )}
      <RulesForm
        key={stamp}
        {...{ slug, fields, stamp }}
        mayChange={can.maintain(viewer, benchmark)}
      />
    </>
  );
});
