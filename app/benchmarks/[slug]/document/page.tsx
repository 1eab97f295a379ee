import { page } from "@/app/_lib/page";
import { Findings } from "@/components/benchmark/findings";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { CellExplorer } from "@/components/cells/explorer";
import { FileOnly } from "@/components/cells/file-view";
import { Notice } from "@/components/ui/notice";
import { CodeBlock, Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { can, findBenchmark } from "@/lib/accounts/access";
import { findingsOf } from "@/lib/benchmarks/about";
import { fileExtension, schemaOf } from "@/lib/benchmarks/document-file";
import { findDocument, requireVersion } from "@/lib/benchmarks/versions";
import { publicSchema } from "@/lib/extractors/public-schema";
import { groupByCause } from "@/lib/gold/lint";
import { readInput } from "@/lib/input";
import { stringifyJson } from "@/lib/json/value";
import { documentQuerySchema } from "@/lib/leaderboard/query";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("A document of ");

export default page(async ({ viewer, params: { slug }, query }) => {
  const benchmark = await findBenchmark(viewer, slug);
  const { id, version: number } = readInput(documentQuerySchema, query);
  const version = await requireVersion(benchmark, number);
  const document = await findDocument(version, id);
  const showsGold = can.seeGold(viewer, benchmark) && document.position !== null;
  const declared = await schemaOf(document);
  const schema = JSON.stringify(
    JSON.parse(stringifyJson(can.seeGold(viewer, benchmark) ? declared : publicSchema(declared))),
    null,
    2,
  );
  const extension = fileExtension(document);
  const fileUrl = withQuery(`/api/v1/benchmarks/${slug}/file`, { document: id, version: number });
  return (
    <>
      <BenchmarkHeader viewer={viewer} benchmark={benchmark} version={version} tab="Documents" />
      <Section
        title={document.title ? `${document.title} (${id})` : id}
        aside={
          document.fileKey && (
            <a href={fileUrl} className="link text-xs">
              Download the {extension ? extension.toUpperCase() : "file"}
            </a>
          )
        }
      >
        {showsGold ? (
          <CellExplorer
            key={id}
            slug={slug}
            document={id}
            version={number}
            extension={extension}
            submissions={[]}
            canReport={!!viewer.account && version.status === "live"}
            query={query}
          />
        ) : (
          <div className="max-w-3xl space-y-2">
            <Notice>
              {document.position === null
                ? "This document has no gold yet, so it is not scored."
                : "This benchmark's answers are hidden."}
            </Notice>
            {document.fileKey && (
              <FileOnly slug={slug} document={id} version={number} extension={extension} />
            )}
          </div>
        )}
      </Section>
      {showsGold && (
        <Section title="Lint">
          <Findings slug={slug} groups={groupByCause(await findingsOf(version.id, id))} />
        </Section>
      )}
      <Section title="Schema">
        <details>
          <summary className="link py-1">Show the schema</summary>
          <CodeBlock>{schema}</CodeBlock>
        </details>
      </Section>
    </>
  );
});
