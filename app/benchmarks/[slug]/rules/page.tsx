import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { changeIn, ChangeView } from "@/components/changes/change-view";
import { PlannedRules } from "@/components/changes/planned-rules";
import { RulesForm } from "@/components/changes/rules-form";
import { SchemaForm } from "@/components/changes/schema-form";
import { Notice } from "@/components/ui/notice";
import { QueryForm } from "@/components/ui/query-form";
import { first } from "@/components/ui/url";
import { can, findBenchmark } from "@/lib/accounts/access";
import { limitRate } from "@/lib/accounts/rate-limits";
import type { Viewer } from "@/lib/accounts/viewer";
import { shownSchemaOf } from "@/lib/benchmarks/document-schema";
import { fieldsOf } from "@/lib/benchmarks/fields";
import { documentsOf, findDocument, versionInReview } from "@/lib/benchmarks/versions";
import { plural } from "@/lib/display";
import { ruleOf } from "@/lib/gold/rules/matches";
import { getStandings } from "@/lib/leaderboard/rankings/standings";
import { scoresByField } from "@/lib/leaderboard/runs/field-scores";
import type { Benchmark } from "@/lib/store/generated/client";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("Rules of ");

/** Mistakes are counted over this many of the systems. */
const MAX_SYSTEMS = 12;

async function faultsByField(viewer: Viewer, benchmark: Benchmark) {
  if (!can.seeDetail(viewer, benchmark)) return undefined;
  const { current, catalog } = await getStandings(benchmark);
  const scores = await scoresByField(current.slice(0, MAX_SYSTEMS), catalog.slice([]));
  return new Map(scores.map((row) => [row.field, row.faults]));
}

export default page(async ({ viewer, params: { slug }, query }) => {
  const benchmark = await findBenchmark(viewer, slug, "seeRules");
  await limitRate("costly requests", viewer);
  const version = await versionInReview(benchmark);
  const documents = await documentsOf(version);
  const mayChange = can.maintain(viewer, benchmark);
  const change = await changeIn(viewer, first(query.change));
  const plan = change && (
    <>
      {change.status !== "applied" && change.request.kind === "rules" && (
        <PlannedRules rules={change.request.rules} />
      )}
      <ChangeView isBeside change={change} />
    </>
  );
  const path = `/benchmarks/${slug}/rules`;
  const examples = [
    ...new Map(documents.toReversed().map((each) => [each.schemaKey, each.name])).values(),
  ].sort();
  const edited = mayChange ? first(query.schema) : "";

  async function schemaForm() {
    const document = await findDocument(version, edited);
    const { schemaKey } = document;
    const { text, isCut } = await shownSchemaOf(document, true);
    if (isCut) return <Notice tone="warn">This schema is too long to edit here.</Notice>;
    const sharedBy = plural(
      documents.filter((each) => each.schemaKey === schemaKey).length,
      "document",
    );
    return (
      <SchemaForm
        key={schemaKey}
        document={edited}
        {...{ slug, schemaKey, text, sharedBy, plan }}
      />
    );
  }
  async function rulesForm() {
    const faults = await faultsByField(viewer, benchmark);
    const fields = (await fieldsOf(version))
      .map((field) => ({ rule: ruleOf(field), faults: faults && (faults.get(field.field) ?? 0) }))
      .sort((a, b) => (b.faults ?? 0) - (a.faults ?? 0));
    return (
      <>
        {version.rulebook !== "declared" && (
          <Notice tone="warn">
            This benchmark is scored by ExtractBench’s own rules, which ask for exact values. Saving
            any change puts all of the rules below in their place.
          </Notice>
        )}
        <RulesForm {...{ slug, fields, mayChange, plan }} />
      </>
    );
  }

  return (
    <>
      <BenchmarkHeader {...{ viewer, benchmark, version }} tab="Rules" change={change?.id} />
      {mayChange && (
        <QueryForm here={{ path, query: { schema: edited } }}>
          <select
            name="schema"
            aria-label="What to edit"
            defaultValue={edited}
            className="input max-w-full sm:max-w-md"
          >
            <option value="">Field by field</option>
            {examples.map((name) => (
              <option key={name} value={name}>
                {examples.length > 1 ? `The JSON Schema of ${name}` : "The JSON Schema"}
              </option>
            ))}
          </select>
        </QueryForm>
      )}
      {await (edited ? schemaForm() : rulesForm())}
    </>
  );
});
