import { CodeBlock, Section } from "@/components/ui/section";
import type { Download } from "@/lib/benchmarks/downloads";
import { describeLimit } from "@/lib/formats/disk/limits";
import { siteUrl } from "@/lib/runtime/site-url";

export function SubmitGuide({
  slug,
  example,
  hasSample,
}: {
  slug: string;
  example: string;
  hasSample: boolean;
}) {
  const file = (name: Download, label: string) => (
    <a href={`/api/v1/benchmarks/${slug}/files/${name}`}>{label}</a>
  );
  const line = {
    id: example,
    output: { total: 12.5 },
    citations: [{ field_path: "total", page: 1, bbox: [0.7, 0.8, 0.1, 0.02] }],
    cost_usd: 0.004,
    latency_ms: 2100,
  };
  return (
    <div className="min-w-0 space-y-4">
      <Section title="What you need">
        <ul className="list-disc space-y-1 pl-5">
          {hasSample && (
            <li>
              {file("sample.jsonl", "A sample prediction file")}, from one of the baselines. Upload
              it to see how scoring works.
            </li>
          )}
          <li>
            {file("inputs.zip", "The documents with their schemas")}, or{" "}
            {file("schemas.zip", "the schemas alone")}.
          </li>
          <li>
            {file("template.jsonl", "A template prediction file")}, with a line for every document.
          </li>
        </ul>
      </Section>
      <Section title="What to upload">
        <p>JSON Lines, one line a document. Only the id and the output are required:</p>
        <CodeBlock>{JSON.stringify(line)}</CodeBlock>
        <p>
          Or one file per document, named after it. Saved responses of models and extraction
          services, batch results and run-llama output folders are read as they are. Pages count
          from 1, and a box is <code>[x, y, width, height]</code> in fractions of the page. The
          limit is {describeLimit("upload")}.
        </p>
      </Section>
      <details className="card">
        <summary className="font-semibold">Submit from a script</summary>
        <div className="mt-3">
          <CodeBlock>{`EXTRACTBENCH_TOKEN=… extractbench submit predictions.jsonl --url ${new URL(siteUrl()).origin} --benchmark ${slug} --system "My system"`}</CodeBlock>
        </div>
      </details>
    </div>
  );
}
