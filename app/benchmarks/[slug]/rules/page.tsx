import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { keptView } from "@/components/benchmark/kept-view";
import { changeIn, ChangeView } from "@/components/changes/change-view";
import { Chooser } from "@/components/fields/chooser";
import { FieldsForm } from "@/components/fields/fields-form";
import { PlannedRules } from "@/components/fields/planned-rules";
import { SchemaForm } from "@/components/fields/schema-form";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { first, withQuery } from "@/components/ui/url";
import { can } from "@/lib/accounts/access";
import { readFields, schemaTextOf } from "@/lib/changes/fields";
import { plural } from "@/lib/display";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("Fields and rules of ");

const VIEWS = { fields: "Fields", rules: "What counts as right", json: "JSON Schema" };

type View = keyof typeof VIEWS;

const ALL = "all";

export default page(async ({ viewer, params: { slug }, query }) => {
  const change = await changeIn(viewer, first(query.change));
  const isOfRules = change?.kind === "rules";
  const wanted = isOfRules ? ALL : first(query.set);
  const read = await readFields(viewer, slug, wanted === ALL ? null : wanted);
  const { benchmark, version, sets, set, rows, isFixed, mistakes, isAtStake } = read;
  const mayChange = can.maintain(viewer, benchmark);
  const path = `/benchmarks/${slug}/rules`;

  const views = [!isFixed && "fields", rows.length > 0 && "rules", set && "json"].filter(
    Boolean,
  ) as View[];
  const asked = isOfRules ? "rules" : first(query.view);
  const view = views.find((each) => each === asked) ?? views[0] ?? "rules";
  const linkTo = (id: string, to: View) => withQuery(path, { set: id, view: to });
  const setChoices = sets.map(({ id, label, documents }) => ({
    label,
    detail: plural(documents.length, "document"),
    href: linkTo(id, view),
    chosen: id === set?.id,
  }));
  const forAll = { label: "Rules for all", href: linkTo(ALL, "rules"), chosen: !set };
  const viewChoices = views.map((each) => ({
    label: VIEWS[each],
    href: linkTo(set?.id ?? ALL, each),
    chosen: each === view,
  }));

  const plan = change && (
    <Section title={change.automatic ? "Saving" : "What would change"}>
      {change.status !== "applied" && change.request.kind === "rules" && (
        <PlannedRules rules={change.request.rules} />
      )}
      <ChangeView
        isBeside
        change={change}
        next={isOfRules ? undefined : withQuery(path, { set: set?.id, view, saved: true })}
      />
    </Section>
  );
  const editor = {
    slug,
    set: set?.id,
    from: set?.schemaKey ?? version.id,
    isAtStake,
    mayChange,
    plan,
  };
  const schema = set && view === "json" ? await schemaTextOf(set) : undefined;
  return (
    <>
      <BenchmarkHeader
        {...{ viewer, benchmark, version }}
        tab="Rules"
        view={keptView(query)}
        change={change?.id}
      />
      <div className="flex flex-wrap items-center justify-between gap-2">
        {sets.length > 1 && (
          <Chooser
            label="Kind of document"
            choices={view === "rules" ? [...setChoices, forAll] : setChoices}
          />
        )}
        <Chooser label="View" choices={viewChoices} />
        {sets.length === 1 &&
          sets[0]!.documents.length > 1 &&
          can.editDocuments(viewer, benchmark) && (
            <p className="text-[13px] text-soft">
              Do some documents need other fields?{" "}
              <Link href={`/benchmarks/${slug}/documents#kinds`}>Say which kind they are.</Link>
            </p>
          )}
      </div>
      {query.saved && !change && <Notice tone="good">The fields are saved.</Notice>}
      {view === "rules" && version.rulebook !== "declared" && (
        <Notice tone="warn">
          This benchmark is scored by ExtractBench’s own rules, which ask for exact values. Saving
          any change puts all of the rules below in their place.
        </Notice>
      )}
      {schema?.isCut && <Notice tone="warn">This schema is too long to show here.</Notice>}
      {schema && !schema.isCut && <SchemaForm {...editor} text={schema.text} />}
      {view !== "json" && (
        <FieldsForm key={set?.id} {...editor} {...{ view, mistakes }} stored={rows} />
      )}
    </>
  );
});
