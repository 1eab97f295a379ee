import { page } from "@/app/_lib/page";
import { DocumentsTable, type DocumentRow } from "@/components/benchmark/documents-table";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { keptView } from "@/components/benchmark/kept-view";
import { SliceBar } from "@/components/board/slice-bar";
import { TableSwitch } from "@/components/board/table-switch";
import { changeIn, ChangeView } from "@/components/changes/change-view";
import { first } from "@/components/ui/url";
import { BringFiles } from "@/components/changes/bring-files";
import { TickedDocuments } from "@/components/changes/ticked-documents";
import { KindsList } from "@/components/steps/kinds-list";
import { WhatToBring } from "@/components/steps/what-to-bring";
import { Empty } from "@/components/ui/empty";
import { Pager } from "@/components/ui/pager";
import { LiveProgress } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import { can, findBenchmark } from "@/lib/accounts/access";
import { limitRate } from "@/lib/accounts/rate-limits";
import { fieldSetsOf } from "@/lib/benchmarks/field-sets";
import { documentsOf, newestVersion } from "@/lib/benchmarks/versions";
import { largestUpload } from "@/lib/formats/disk/limits";
import { namedKindsOf } from "@/lib/formats/names/tags";
import { readInput } from "@/lib/input";
import { documentDifficulty } from "@/lib/leaderboard/rankings/breakdowns";
import { pagedSliceSchema } from "@/lib/leaderboard/scores/query";
import { getStandings } from "@/lib/leaderboard/rankings/standings";
import { MIN_DOCUMENTS_TO_TELL } from "@/lib/stats/sample";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("Documents of ");

export default page(async ({ viewer, params, query }) => {
  const benchmark = await findBenchmark(viewer, params.slug);
  const { tag, version, untimed, offset, limit } = readInput(pagedSliceSchema, query);
  const runs = await getStandings(benchmark, { version, untimed });
  const listed = runs.apart?.catalog.documents.length ? runs.apart : undefined;
  const isPaper = first(query.table) === "paper";
  const standings = (isPaper && listed) || runs;
  // A table that lists no documents may still have slices that these lack.
  const slice = standings.catalog.slice(
    tag.filter((each) => !isPaper || standings.catalog.has(each)),
  );
  await limitRate("costly requests", viewer);
  const detailed = can.seeDetail(viewer, benchmark);
  const scored: DocumentRow[] = detailed
    ? documentDifficulty({ standings, slice })
    : slice.positions.map((position) => ({ document: standings.catalog.documents[position]! }));
  const withoutGold =
    standings.version && !tag.length
      ? (await documentsOf(standings.version)).filter(({ hasGold }) => !hasGold)
      : [];
  const rows = [
    ...scored,
    ...withoutGold.map((document) => ({
      document: detailed ? document : { ...document, tags: [] },
    })),
  ];
  const isTableOnly = !runs.version && !!runs.table;
  const mayChange =
    can.editDocuments(viewer, benchmark) && !version && standings === runs && !isTableOnly;
  const newest = mayChange ? await newestVersion(benchmark.id) : null;
  const isPending = newest?.status === "pending";
  const change = await changeIn(viewer, first(query.change));
  const here = { path: `/benchmarks/${params.slug}/documents`, query };
  const table = (
    <DocumentsTable
      standings={standings}
      rows={rows.slice(offset, offset + limit)}
      version={version}
      tickable={mayChange}
    />
  );
  const sets = newest ? await fieldSetsOf(benchmark, await documentsOf(newest)) : [];
  const total = sets.flatMap(({ documents }) => documents).length;
  const list = rows.length > 0 && (
    <Section
      title="Documents"
      note={
        scored.some(({ mean }) => typeof mean === "number") &&
        "Hardest first, by the mean accuracy of the ranked systems that attempted them."
      }
    >
      {mayChange ? (
        <TickedDocuments
          key={`${newest?.id} ${offset}`}
          slug={benchmark.slug}
          kinds={namedKindsOf(sets)}
        >
          {table}
        </TickedDocuments>
      ) : (
        table
      )}
      <Pager here={here} offset={offset} limit={limit} total={rows.length} noun="documents" />
    </Section>
  );
  const adding = mayChange && (
    <Section
      id="add"
      title={list ? "Add documents or ground truth" : "Which documents should be read?"}
      note={[
        total < MIN_DOCUMENTS_TO_TELL &&
          `With fewer than ${MIN_DOCUMENTS_TO_TELL} documents, the report cannot tell which values could go unchecked.`,
        standings.current.length > 0 &&
          "A system scores zero on new documents until it has answered them.",
      ]
        .filter(Boolean)
        .join(" ")}
    >
      <BringFiles
        key={newest?.id}
        slug={benchmark.slug}
        largest={largestUpload()}
        plan={change && <ChangeView isBeside change={change} />}
      />
    </Section>
  );
  return (
    <>
      <BenchmarkHeader
        viewer={viewer}
        benchmark={benchmark}
        version={runs.version}
        tab="Documents"
        view={keptView(query)}
        change={change?.id}
      />
      {isPending && <LiveProgress step="Scoring the systems again" />}
      {listed && <TableSwitch board={{ scored: runs, standings }} here={here} />}
      {standings.catalog.documents.length > 0 && (
        <SliceBar catalog={standings.catalog} slice={slice} here={here} />
      )}
      {mayChange ? (
        <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
          {list || adding}
          <div className="min-w-0 space-y-4 max-lg:has-[#add]:-order-1">
            <KindsList slug={benchmark.slug} sets={sets} />
            {list ? adding : <WhatToBring />}
          </div>
        </div>
      ) : (
        list || <Empty title="There is no document here" />
      )}
    </>
  );
});
