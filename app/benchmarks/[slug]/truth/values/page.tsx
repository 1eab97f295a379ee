import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { TruthTabs } from "@/components/own-benchmark/truth-tabs";
import { ValuesForm } from "@/components/own-benchmark/values-form";
import { Pager } from "@/components/ui/pager";
import { QueryForm } from "@/components/ui/query-form";
import { first } from "@/components/ui/url";
import { fileExtension } from "@/lib/benchmarks/document-file";
import { readInput } from "@/lib/input";
import { pagingSchema } from "@/lib/leaderboard/scores/query";
import { readValues, VALUES_A_PAGE } from "@/lib/own-benchmarks/truth/values";
import { benchmarkMetadata } from "../../load";

export const generateMetadata = benchmarkMetadata("Ground truth of ");

export default page(async ({ viewer, params: { slug }, query }) => {
  const { offset } = readInput(pagingSchema(VALUES_A_PAGE), query);
  const search = first(query.search);
  const view = await readValues(viewer, slug, { id: first(query.id), search, offset });
  const { benchmark, version, document, documents, rows, total, stamp } = view;
  const path = `/benchmarks/${slug}/truth/values`;
  const here = { path, query: { ...query, id: document.name } };
  const file = { slug, document: document.name, extension: fileExtension(document) };
  return (
    <>
      <BenchmarkHeader viewer={viewer} benchmark={benchmark} version={version} tab="Ground truth" />
      <div className="flex flex-wrap items-start justify-between gap-3">
        <TruthTabs slug={slug} current="All values" hasSample={benchmark.drafts} />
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
      <ValuesForm key={document.name} {...{ file, rows, stamp }}>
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
