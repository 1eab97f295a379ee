import { ActionForm, type Action } from "@/components/ui/action-form";
import { Table } from "@/components/ui/table";
import { minute } from "@/lib/display";
import type { Ticket } from "@/lib/store/generated/client";

interface Props {
  invitations: Ticket[];
  revoke: Action;
  /** Names the benchmark or team that they are to. */
  fields: Record<string, string>;
}

export function InvitationList({ invitations, revoke, fields }: Props) {
  if (!invitations.length) return null;
  return (
    <Table
      label="Open invitations"
      textColumns={4}
      head={["Open invitation", "Role", "Expires (UTC)", "Action"]}
    >
      {invitations.map(({ hash, note, issuer, role, expiresAt }) => (
        <tr key={hash}>
          <th scope="row" className="text wrap-anywhere">
            {note || "Unnamed"} {issuer && <span className="text-soft">from {issuer}</span>}
          </th>
          <td className="text">{role ?? "member"}</td>
          <td className="text">{minute(expiresAt)}</td>
          <td>
            <ActionForm
              small
              action={revoke}
              fields={{ ...fields, invitation: hash }}
              submit="Revoke"
              confirm="Revoke this invitation? Its link will stop working."
            />
          </td>
        </tr>
      ))}
    </Table>
  );
}
