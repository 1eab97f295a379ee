import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { SliceBar } from "@/components/board/slice-bar";
import { DraftedNote } from "@/components/truth/drafted-note";
import { FieldsMap } from "@/components/benchmark/fields-map";
import { Empty } from "@/components/ui/empty";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { findBenchmark } from "@/lib/accounts/access";
import { limitRate } from "@/lib/accounts/rate-limits";
import { readInput } from "@/lib/input";
import { pagedSliceSchema } from "@/lib/leaderboard/scores/query";
import { getStandings } from "@/lib/leaderboard/rankings/standings";
import { scoresByField } from "@/lib/leaderboard/runs/field-scores";
import { fieldsOf } from "@/lib/benchmarks/fields";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("Fields of ");

const MAX_SYSTEMS = 12;

export default page(async ({ viewer, params: { slug }, query }) => {
  const benchmark = await findBenchmark(viewer, slug, "seeDetail");
  await limitRate("costly requests", viewer);
  const { tag, offset, limit } = readInput(pagedSliceSchema, query);
  const standings = await getStandings(benchmark);
  const { catalog, version } = standings;
  const slice = catalog.slice(tag);
  const ranking = standings.ranking(slice);
  const runs = ranking.entries.slice(0, MAX_SYSTEMS).flatMap((entry) => ranking.runOf(entry) ?? []);
  const rules = version ? await fieldsOf(version) : [];
  const critical = new Set(rules.flatMap((rule) => (rule.critical ? rule.field : [])));
  const rows = (await scoresByField(runs, slice))
    .map((row) => ({ ...row, isCritical: critical.has(row.field) }))
    .sort((a, b) => Number(b.isCritical) - Number(a.isCritical));
  const here = { path: `/benchmarks/${slug}/fields`, query };
  return (
    <>
      <BenchmarkHeader
        viewer={viewer}
        benchmark={benchmark}
        version={version}
        tab="Fields"
        view={{ tag }}
      />
      <SliceBar catalog={catalog} slice={slice} here={here} />
      <DraftedNote viewer={viewer} benchmark={benchmark} />
      <Section
        title="Accuracy by field"
        note="Critical fields come first, and then those with most mistakes. Each figure pools the field’s cells in all documents, and leads to the document with most of its mistakes."
      >
        {rows.length ? (
          <FieldsMap runs={runs} rows={rows.slice(offset, offset + limit)} />
        ) : (
          <Empty title="Nothing has been scored yet" />
        )}
        <Pager here={here} offset={offset} limit={limit} total={rows.length} noun="fields" />
      </Section>
    </>
  );
});
