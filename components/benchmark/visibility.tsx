import { WhoCanSee } from "@/components/own-benchmark/who-can-see";
import { ActionForm } from "@/components/ui/action-form";
import { Section } from "@/components/ui/section";
import type { Benchmark } from "@/lib/store/generated/client";
import { saveVisibility } from "./actions";

interface Props {
  benchmark: Benchmark;
  isAdmin: boolean;
}

export function Visibility({
  benchmark: { slug, name, visibility, hidden, ownerId },
  isAdmin,
}: Props) {
  if (ownerId && !isAdmin)
    return (
      <Section title="Who can see it">
        <WhoCanSee>
          Only its members and this site’s admins see anything of it, even its name. Only an admin
          can list it publicly.
        </WhoCanSee>
      </Section>
    );
  const handover = ownerId
    ? " An account brought it, so ask them first. It then belongs to the site, and they can no longer delete it."
    : "";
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
          confirm={`Make ${name} public? Anyone will be able to see and download ${shown}.${handover}`}
        >
          <p>Only its members and this site’s admins see anything of it, even its name.</p>
        </ActionForm>
      )}
    </Section>
  );
}
