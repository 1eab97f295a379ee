import { ActionForm } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import type { listGrants } from "@/lib/submissions/name-grants";
import { Row, Rows } from "../ui/rows";
import { addGrant, removeGrant } from "./actions";

export function Grants({ grants, names }: Awaited<ReturnType<typeof listGrants>>) {
  return (
    <Section
      id="grants"
      title="Granted names"
      note="No account can publish under the name of a reported system unless you grant it, as you might to the system's maker."
    >
      {/* The fields are emptied when a grant is added. */}
      <ActionForm key={grants.length} action={addGrant} submit="Grant the name">
        <div className="grid max-w-2xl gap-3 sm:grid-cols-2">
          <Field label="System" name="name" suggestions={names} required autoComplete="off" />
          <Field label="Account's email" name="email" type="email" required autoComplete="off" />
        </div>
      </ActionForm>
      {grants.length > 0 && (
        <Rows label="Granted names">
          {grants.map(({ userId, key, name, email, emailVerified }) => (
            <Row
              key={`${userId} ${key}`}
              title={name}
              detail={`Granted to ${email}${emailVerified ? "" : ", whose email is not verified"}.`}
              actions={
                <ActionForm
                  small
                  action={removeGrant}
                  fields={{ userId, key }}
                  submit="Revoke"
                  confirm={`Take the name "${name}" from ${email}? They keep it on boards where they have already published under it.`}
                />
              }
            />
          ))}
        </Rows>
      )}
    </Section>
  );
}
