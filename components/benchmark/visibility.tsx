import { WhoCanSee } from "./who-can-see";
import { ActionForm } from "@/components/ui/action-form";
import { planListing } from "@/components/changes/actions";
import { Field, NameField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { copiesOf } from "@/lib/benchmarks/copies";
import { policyOf } from "@/lib/accounts/policy";
import { slugOf } from "@/lib/formats/names/system-names";
import { Section } from "@/components/ui/section";
import type { Benchmark } from "@/lib/store/generated/client";
import { saveVisibility } from "./actions";

interface Props {
  benchmark: Benchmark;
  isAdmin: boolean;
}

async function Copies({ id }: Benchmark) {
  return (await copiesOf(id)).map(({ slug, name }) => (
    <Notice key={slug} tone="warn">
      <p>
        An admin has listed a public copy of its documents and ground truth:{" "}
        <Link href={`/benchmarks/${slug}`}>{name}</Link>. Changes here do not reach it.
      </p>
    </Notice>
  ));
}

export function Visibility({ benchmark, isAdmin }: Props) {
  const { slug, name, visibility, hidden } = benchmark;
  if (!policyOf(benchmark).isContest)
    return (
      <Section title="Who can see it">
        <WhoCanSee>
          Only its members and this site’s admins see anything of it, even its name. An admin can
          list a public copy of it.
        </WhoCanSee>
        <Copies {...benchmark} />
        {isAdmin && (
          <ActionForm action={planListing} fields={{ slug }} submit="Plan a public copy">
            <p>
              An account brought it, so ask them first. The copy has the documents and ground truth
              as they are now, and belongs to the site.
            </p>
            <NameField label="Name of the copy" defaultValue={name} />
            <Field
              label="Address of the copy"
              name="address"
              required
              maxLength={60}
              defaultValue={slugOf(name)}
              hint="Lower-case letters, digits and hyphens."
            />
          </ActionForm>
        )}
      </Section>
    );
  const shown = `its documents, ${hidden ? "" : "ground truth, "}ranking and published runs`;
  return (
    <Section title="Who can see it">
      {visibility === "public" ? (
        <ActionForm
          action={saveVisibility}
          fields={{ slug, visibility: "members" }}
          submit="Make it members-only"
        >
          <p>Anyone can see {shown}.</p>
        </ActionForm>
      ) : (
        <ActionForm
          action={saveVisibility}
          fields={{ slug, visibility: "public" }}
          submit="Make it public"
          confirm={`Make ${name} public? Anyone will be able to see and download ${shown}.`}
        >
          <p>Only its members and this site’s admins see anything of it, even its name.</p>
        </ActionForm>
      )}
    </Section>
  );
}
