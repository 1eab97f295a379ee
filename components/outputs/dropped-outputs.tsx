import { KeepReading } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import type { Viewer } from "@/lib/accounts/viewer";
import { documentsOf } from "@/lib/benchmarks/versions";
import { largestUpload } from "@/lib/formats/disk/limits";
import { listOutputs } from "@/lib/submissions/outputs";
import { AddSystems } from "./add-systems";
import { SystemsList } from "./systems-list";

/** The place to drop systems' outputs, and the systems that a shared benchmark has. */
export async function DroppedOutputs({ viewer, slug }: { viewer: Viewer; slug: string }) {
  const listed = await listOutputs(viewer, slug);
  const { version, outputs } = listed;
  const documents = (await documentsOf(version)).map(({ name }) => name);
  const hasPrices = outputs.some(({ isRunHere }) => !isRunHere);
  const isScoring = outputs.some(({ matched, error }) => matched === undefined && !error);
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
      <Section
        id="outputs"
        title="Add outputs that you have"
        note="Outputs under a name that is here already add to that system, or replace its answers."
      >
        <AddSystems
          slug={slug}
          documents={documents}
          present={outputs.map(({ system }) => system)}
          largest={largestUpload()}
        />
        <ul className="list-disc space-y-1 pl-5 text-[13px] text-soft wrap-anywhere">
          <li>
            A vendor’s spreadsheet needs a column that names each document, and a column for each
            field.
          </li>
          <li>
            A folder has a file for each document, such as <code>vendor-a/{documents[0]}.json</code>
            : the bare JSON, or the service’s whole response.
          </li>
          <li>
            To run a system elsewhere, take{" "}
            <a href={`/api/v1/benchmarks/${slug}/files/inputs.zip`}>
              the documents with their schemas
            </a>
            .
          </li>
        </ul>
      </Section>
      {outputs.length > 0 && (
        <Section title="Systems" note={hasPrices && "Prices are dollars a page."}>
          {isScoring && <KeepReading />}
          <SystemsList {...listed} />
        </Section>
      )}
    </div>
  );
}
