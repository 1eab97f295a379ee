import { ActionForm } from "@/components/ui/action-form";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { ROLES } from "@/lib/accounts/access";
import { listInvitations, listMembers } from "@/lib/accounts/members";
import type { Viewer } from "@/lib/accounts/viewer";
import { Options } from "../ui/field";
import { dismissMember, makeInvitation, removeInvitation, setRole } from "./actions";
import { Invitations } from "./invitations";

const VOIDS_LINKS = " This also revokes the open invitations.";

export async function People({ viewer, slug }: { viewer: Viewer; slug: string }) {
  const members = await listMembers(viewer, slug);
  return (
    <Section
      title="People"
      note="Members see and submit. Reviewers also see hidden ground truth and work the review queue. Maintainers also invite, change settings and make versions."
    >
      {members.length > 0 && (
        <Table label="Members" textColumns={3} head={["Person", "Role", "Actions"]}>
          {members.map(({ userId, user, role, isOwner }) => (
            <tr key={userId}>
              <th scope="row">
                {user.name} <span className="text-soft">{user.email}</span>
              </th>
              <td className="text">{isOwner ? "owner" : role}</td>
              <td>
                <div className="flex flex-wrap gap-1.5" hidden={isOwner}>
                  {ROLES.filter((other) => other !== role).map((other) => (
                    <ActionForm
                      key={other}
                      small
                      action={setRole}
                      fields={{ slug, user: userId, was: role, role: other }}
                      submit={`Make ${other}`}
                      confirm={`Make ${user.email} a ${other}?${role === "maintainer" ? VOIDS_LINKS : ""}`}
                    />
                  ))}
                  <ActionForm
                    small
                    action={dismissMember}
                    fields={{ slug, user: userId }}
                    submit="Remove"
                    confirm={`Remove ${user.email}?${role === "maintainer" ? VOIDS_LINKS : ""}`}
                  />
                </div>
              </td>
            </tr>
          ))}
        </Table>
      )}
      <Invitations
        invitations={await listInvitations(viewer, slug)}
        invite={makeInvitation}
        revoke={removeInvitation}
        fields={{ slug }}
      >
        <select name="role" aria-label="Role to invite" className="input mr-2">
          <Options options={ROLES} />
        </select>
      </Invitations>
    </Section>
  );
}
