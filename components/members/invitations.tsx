import { ActionForm } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { Table } from "@/components/ui/table";
import { ROLES } from "@/lib/accounts/access";
import { listInvitations } from "@/lib/accounts/members";
import type { Viewer } from "@/lib/accounts/viewer";
import { minute } from "@/lib/display";
import { makeInvitation, removeInvitation } from "./actions";

export async function Invitations({ viewer, slug }: { viewer: Viewer; slug: string }) {
  const invitations = await listInvitations(viewer, slug);
  return (
    <>
      {invitations.length > 0 && (
        <Table
          label="Open invitations"
          textColumns={4}
          head={["Open invitation", "Role", "Expires (UTC)", "Action"]}
        >
          {invitations.map(({ hash, note, issuer, role, expiresAt }) => (
            <tr key={hash}>
              <th scope="row" className="text">
                {note || "Unnamed"} {issuer && <span className="text-soft">from {issuer}</span>}
              </th>
              <td className="text">{role}</td>
              <td className="text">{minute(expiresAt)}</td>
              <td>
                <ActionForm
                  small
                  action={removeInvitation}
                  fields={{ slug, invitation: hash }}
                  submit="Revoke"
                  confirm="Revoke this invitation? Its link will stop working."
                />
              </td>
            </tr>
          ))}
        </Table>
      )}
      <ActionForm action={makeInvitation} fields={{ slug }} submit="Make an invitation link">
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
