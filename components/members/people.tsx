import { ActionForm } from "@/components/ui/action-form";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { ROLES } from "@/lib/accounts/access";
import { listMembers } from "@/lib/accounts/members";
import type { Viewer } from "@/lib/accounts/viewer";
import { dismissMember, makeInvitation } from "./actions";

export async function People({ viewer, slug }: { viewer: Viewer; slug: string }) {
  const members = await listMembers(viewer, slug);
  return (
    <Section
      title="People"
      note="Members see and submit. Reviewers also see hidden gold and work the review queue. Maintainers also invite, change settings and make versions."
    >
      {members.length > 0 && (
        <Table label="Members" textColumns={3} head={["Person", "Role", "Action"]}>
          {members.map(({ userId, user, role }) => (
            <tr key={userId}>
              <th scope="row" className="text">
                {user.name} <span className="text-soft">{user.email}</span>
              </th>
              <td className="text">{role}</td>
              <td>
                <ActionForm
                  small
                  action={dismissMember}
                  fields={{ slug, user: userId }}
                  submit="Remove"
                  confirm={`Remove ${user.email}?`}
                />
              </td>
            </tr>
          ))}
        </Table>
      )}
      <ActionForm action={makeInvitation} fields={{ slug }} submit="Make an invitation link">
        <select name="role" aria-label="Role to invite" className="input mr-2">
          {ROLES.map((role) => (
            <option key={role}>{role}</option>
          ))}
        </select>
      </ActionForm>
    </Section>
  );
}
