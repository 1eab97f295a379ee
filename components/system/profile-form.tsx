import { ActionForm } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import type { SystemView } from "@/lib/leaderboard/systems/read-system";
import { saveProfile } from "./actions";
import { CategoryField, LinkField, OrganisationField, WeightsField } from "./fields";

export function ProfileForm({ system, stamp }: { system: SystemView["system"]; stamp: string }) {
  return (
    <Section
      title="Profile"
      note="This applies to all its runs. A verified run is no longer verified once what it claims has changed."
    >
      <ActionForm
        action={saveProfile}
        fields={{ slug: system.slug, stamp }}
        submit="Save the profile"
      >
        <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
          <CategoryField label="Kind" name="kind" defaultValue={system.kind} />
          <OrganisationField value={system.organisation} />
          <LinkField label="Link" defaultValue={system.link} />
          <Field
            label="Reasoning"
            name="reasoning"
            placeholder="Such as low or high"
            maxLength={50}
            defaultValue={system.reasoning}
          />
          <WeightsField value={system.openWeights} />
        </div>
      </ActionForm>
    </Section>
  );
}
