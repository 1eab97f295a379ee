import { page } from "@/app/_lib/page";
import { Findings } from "@/components/benchmark/findings";
import { YourReports } from "@/components/truth/reports";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { BesideOthers } from "@/components/cells/beside-others";
import { CellExplorer } from "@/components/cells/cell-explorer";
import { FileOnly } from "@/components/cells/file-view";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { CodeBlock, Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { can, findBenchmark } from "@/lib/accounts/access";
import { findingsOf } from "@/lib/benchmarks/about";
import { fileExtension } from "@/lib/benchmarks/document-file";
import { shownSchemaOf } from "@/lib/benchmarks/document-schema";
import { findDocument, requireVersion } from "@/lib/benchmarks/versions";
import { groupByCause } from "@/lib/gold/lint";
import { readInput } from "@/lib/input";
import { getStandings } from "@/lib/leaderboard/rankings/standings";
import { documentQuerySchema } from "@/lib/leaderboard/scores/query";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("A document of ");

export default page(async ({ viewer, params: { slug }, query }) => {
  const benchmark = await findBenchmark(viewer, slug);
  const { id, version: number } = readInput(documentQuerySchema, query);
  const version = await requireVersion(benchmark, number);
  const document = await findDocument(version, id);
  const showsGold = can.seeGold(viewer, benchmark) && document.position !== null;
  const schema = await shownSchemaOf(document, can.seeGold(viewer, benchmark));
  const file = { slug, document: id, version: number, extension: fileExtension(document) };
  const findings = showsGold ? await findingsOf(version, id) : [];
  return (
    <>
      <BenchmarkHeader viewer={viewer} benchmark={benchmark} version={version} tab="Documents" />
      <h2 className="text-lg">
        {document.title || id} {document.title && <span className="aside">{id}</span>}
      </h2>
      <p className="flex flex-wrap gap-2 empty:hidden">
        {can.seeDetail(viewer, benchmark) && (
          <BesideOthers
            standings={await getStandings(benchmark, { version: number })}
            document={document}
            ids={[]}
          />
        )}
        {can.amend(viewer, benchmark) && (
          <Link href={withQuery(`/benchmarks/${slug}/truth/values`, { id })} className="button">
            {showsGold ? "Add rows or fields" : "Type its ground truth"}
          </Link>
        )}
      </p>
      <YourReports viewer={viewer} about={{ slug, document: id }} />
      {showsGold ? (
        <CellExplorer
          {...{ viewer, query, ...file }}
          submissions={[]}
          canReport={!!viewer.account && version.status === "live"}
          contentKey={
            version.status === "live" && can.amend(viewer, benchmark)
              ? document.contentKey
              : undefined
          }
        />
      ) : (
        <div className="card max-w-3xl space-y-3">
          <Notice>
            {document.position === null
              ? "This document has no ground truth yet, so it is not scored."
              : "This benchmark's answers are hidden."}
          </Notice>
          {document.fileKey && <FileOnly {...file} />}
        </div>
      )}
      {findings.length > 0 && (
        <Section
          title="Doubts about the ground truth"
          note="These were found by checks when the benchmark was imported."
        >
          <Findings slug={slug} groups={groupByCause(findings)} />
        </Section>
      )}
      <Section title="Schema">
        <details>
          <summary className="link py-1">Show the schema</summary>
          <CodeBlock>{schema.text}</CodeBlock>
          {schema.isCut && <Notice>The schema is too long to show whole.</Notice>}
        </details>
      </Section>
    </>
  );
});
