import { ActionForm } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { ROLES } from "@/lib/accounts/access";
import { listInvitations } from "@/lib/accounts/members";
import type { Viewer } from "@/lib/accounts/viewer";
import { makeInvitation, removeInvitation } from "./actions";
import { InvitationList } from "./invitation-list";

export async function Invitations({ viewer, slug }: { viewer: Viewer; slug: string }) {
  const invitations = await listInvitations(viewer, slug);
  return (
    <>
      <InvitationList invitations={invitations} revoke={removeInvitation} fields={{ slug }} />
      <ActionForm
        action={makeInvitation}
        fields={{ slug }}
        submit="Make an invitation link"
        working={invitations.map(({ hash }) => hash)}
      >
        <Field
          label="Who the invitation is for (optional)"
          name="note"
          maxLength={80}
          className="w-64"
        />
        <select name="role" aria-label="Role to invite" className="input mr-2">
          {ROLES.map((role) => (
            <option key={role}>{role}</option>
          ))}
        </select>
      </ActionForm>
    </>
  );
}
