import { ActionForm } from "@/components/ui/action-form";
import { Field, NameField } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { nameStamp } from "@/lib/accounts/teams/name";
import type { JoinedTeam } from "@/lib/accounts/viewer";
import { removeTeam, saveTeamName } from "./actions";

export function TeamSettings({ team }: { team: JoinedTeam }) {
  const { id, name, verified } = team;
  return (
    <>
      <Section
        title="Name"
        note={`The team's runs show it as their organisation. ${verified ? "An admin has verified it, and changing it ends that." : "Ask an admin to verify it, and it gets a mark that nobody can type."}`}
      >
        <ActionForm
          action={saveTeamName}
          fields={{ team: id, stamp: nameStamp(team) }}
          submit="Rename"
          confirm={verified ? "Rename the team? The new name will not be verified." : undefined}
        >
          <NameField label="Team name" defaultValue={name} className="w-64" />
        </ActionForm>
      </Section>
      <Section
        title="Delete the team"
        note="Removes it with all its runs, systems and tokens, for good. Its private benchmarks become yours, without the team's runs."
      >
        <ActionForm action={removeTeam} fields={{ team: id }} submit="Delete this team">
          <Field label={`Type ${name} to confirm`} name="confirm" required className="w-64" />
        </ActionForm>
      </Section>
    </>
  );
}
