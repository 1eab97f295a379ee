import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { changeIn, ChangeView } from "@/components/changes/change-view";
import { DocumentChoice } from "@/components/truth/document-choice";
import { TruthTabs } from "@/components/truth/truth-tabs";
import { ValuesForm } from "@/components/truth/values-form";
import { type Option, SearchInput } from "@/components/ui/field";
import { Pager } from "@/components/ui/pager";
import { QueryForm } from "@/components/ui/query-form";
import { first } from "@/components/ui/url";
import { fileExtension } from "@/lib/benchmarks/document-file";
import { readInput } from "@/lib/input";
import { pagingSchema } from "@/lib/leaderboard/scores/query";
import { readValues, VALUES_A_PAGE } from "@/lib/truth/values";
import { benchmarkMetadata } from "../../load";

export const generateMetadata = benchmarkMetadata("Ground truth of ");

export default page(async ({ viewer, params: { slug }, query }) => {
  const { offset } = readInput(pagingSchema(VALUES_A_PAGE), query);
  const search = first(query.search);
  const view = await readValues(viewer, slug, { id: first(query.id), search, offset });
  const { benchmark, version, document, documents, rows, total } = view;
  const change = await changeIn(viewer, first(query.change));
  const plan = change && <ChangeView isBeside change={change} document={document.name} />;
  const path = `/benchmarks/${slug}/truth/values`;
  const here = { path, query: { ...query, id: document.name, saved: undefined } };
  const options = documents.map(({ name, position }): Option =>
    position === null ? [name, `${name} (no ground truth yet)`] : name,
  );
  const file = { slug, document: document.name, extension: fileExtension(document) };
  return (
    <>
      <BenchmarkHeader
        viewer={viewer}
        benchmark={benchmark}
        version={version}
        tab="Ground truth"
        change={change?.id}
      />
      <div className="flex flex-wrap items-start justify-between gap-3">
        <TruthTabs {...{ viewer, benchmark }} current="values" />
        <QueryForm here={{ path, query: { id: document.name } }} className="max-w-full">
          <DocumentChoice chosen={document.name} options={options} />
        </QueryForm>
      </div>
      <ValuesForm
        key={document.name}
        {...{ file, rows, plan }}
        contentKey={document.contentKey}
        saved={first(query.saved)}
      >
        <QueryForm here={here}>
          <SearchInput
            name="search"
            label="Search fields and values"
            defaultValue={search}
            className="w-full"
          />
        </QueryForm>
        <Pager here={here} offset={offset} limit={VALUES_A_PAGE} total={total} noun="rows" />
      </ValuesForm>
    </>
  );
});
