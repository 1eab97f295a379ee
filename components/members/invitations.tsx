import type { ReactNode } from "react";
import { ActionForm, type Action } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { Table } from "@/components/ui/table";
import { minute } from "@/lib/display";
import type { Ticket } from "@/lib/store/generated/client";

interface Props {
  invitations: Ticket[];
  invite: Action;
  revoke: Action;
  /** Names the benchmark or team that they are to. */
  fields: Record<string, string>;
  /** What else a new one asks for. */
  children?: ReactNode;
}

function OpenInvitations({ invitations, revoke, fields }: Props) {
  if (!invitations.length) return null;
  return (
    <Table
      label="Open invitations"
      textColumns={4}
      head={["Open invitation", "Role", "Expires (UTC)", "Action"]}
    >
      {invitations.map(({ hash, note, issuer, role, expiresAt }) => (
        <tr key={hash}>
          <th scope="row" className="wrap-anywhere">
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

export function Invitations(props: Props) {
  const { invitations, invite, fields, children } = props;
  return (
    <>
      <OpenInvitations {...props} />
      <ActionForm
        action={invite}
        fields={fields}
        submit="Make an invitation link"
        working={invitations.map(({ hash }) => hash)}
      >
        <Field
          label="Who the invitation is for (optional)"
          name="note"
          maxLength={80}
          className="w-64"
        />
        {children}
      </ActionForm>
    </>
  );
}
