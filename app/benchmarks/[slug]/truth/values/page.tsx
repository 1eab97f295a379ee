import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { changeIn, ChangeView } from "@/components/changes/change-view";
import { TruthTabs } from "@/components/truth/truth-tabs";
import { ValuesForm } from "@/components/truth/values-form";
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
          <select
            name="id"
            aria-label="Document"
            defaultValue={document.name}
            className="input sm:max-w-md"
          >
            {documents.map(({ name, position }) => (
              <option key={name} value={name}>
                {position === null ? `${name} (no ground truth yet)` : name}
              </option>
            ))}
          </select>
        </QueryForm>
      </div>
      <ValuesForm
        key={document.name}
        {...{ file, rows, plan }}
        contentKey={document.contentKey}
        saved={first(query.saved)}
      >
        <QueryForm here={here}>
          <input
            type="search"
            name="search"
            aria-label="Search fields and values"
            placeholder="Search fields and values"
            defaultValue={search}
            className="input w-full"
          />
        </QueryForm>
        <Pager here={here} offset={offset} limit={VALUES_A_PAGE} total={total} noun="rows" />
      </ValuesForm>
    </>
  );
});
