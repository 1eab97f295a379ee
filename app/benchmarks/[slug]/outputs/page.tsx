import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { AddSystems } from "@/components/outputs/add-systems";
import { SystemsList } from "@/components/outputs/systems-list";
import { Section } from "@/components/ui/section";
import { documentsOf } from "@/lib/benchmarks/versions";
import { largestUpload } from "@/lib/formats/limits";
import { listOutputs } from "@/lib/submissions/outputs";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("Outputs for ");

export default page(async ({ viewer, params: { slug } }) => {
  const listed = await listOutputs(viewer, slug);
  const { benchmark, version, outputs } = listed;
  const documents = (await documentsOf(version)).map(({ name }) => name);
  return (
    <>
      <BenchmarkHeader viewer={viewer} benchmark={benchmark} version={version} tab="Outputs" />
      <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
        <Section
          title="Add outputs"
          note="Outputs under a name that is here already add to that system, or replace its answers."
        >
          <AddSystems
            slug={slug}
            documents={documents}
            present={outputs.map(({ system }) => system)}
            largest={largestUpload()}
          />
        </Section>
        <div className="min-w-0 space-y-4">
          {outputs.length > 0 && (
            <Section title="Systems" note="Prices are dollars a page.">
              <SystemsList {...listed} />
            </Section>
          )}
          <Section title="What to drop">
            <p className="wrap-anywhere">
              Save each answer under its document’s name, such as{" "}
              <code>vendor-a/{documents[0]}.json</code>. It can be the bare JSON, or the service’s
              whole response.
            </p>
            <p>
              To run a system, take{" "}
              <a href={`/api/v1/benchmarks/${slug}/files/inputs.zip`}>
                the documents with their schemas
              </a>
              .
            </p>
          </Section>
        </div>
      </div>
    </>
  );
});
