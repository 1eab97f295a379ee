import { Invitations } from "@/components/members/invitations";
import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { listTeamInvitations, listTeamMembers } from "@/lib/accounts/teams/members";
import type { JoinedTeam, Viewer } from "@/lib/accounts/viewer";
import { Row, Rows } from "../ui/rows";
import { dismissMember, leave, makeInvitation, removeInvitation, setRole } from "./actions";

interface Props {
  viewer: Viewer;
  team: JoinedTeam;
}

const ON_PARTING =
  "The team keeps its runs. Open invitations are revoked, and the team's tokens stop working until an owner resumes or replaces them.";

export async function Members({ viewer, team }: Props) {
  const members = await listTeamMembers(viewer, team.id);
  const isOwner = team.role === "owner";
  const hasOneOwner = members.filter(({ role }) => role === "owner").length === 1;
  return (
    <Section
      title="People"
      note="Everyone here can see, change and publish the team's runs. Owners also invite and remove people."
    >
      <Rows label="People">
        {members.map(({ userId, user, role }) => {
          const fields = { team: team.id, user: userId };
          const isViewer = userId === viewer.account!.id;
          const other = role === "owner" ? "member" : "owner";
          const actions = !(role === "owner" && hasOneOwner) && (
            <>
              {isOwner && (
                <ActionForm
                  small
                  action={setRole}
                  fields={{ ...fields, role: other }}
                  submit={`Make ${other}`}
                  confirm={`Make ${user.email} ${other === "owner" ? "an owner?" : "a member? This also revokes the open invitations."}`}
                />
              )}
              {isOwner && !isViewer && (
                <ActionForm
                  small
                  action={dismissMember}
                  fields={fields}
                  submit="Remove"
                  confirm={`Remove ${user.email}? ${ON_PARTING}`}
                />
              )}
              {isViewer && (
                <ActionForm
                  small
                  action={leave}
                  fields={fields}
                  submit="Leave"
                  confirm={`Leave ${team.name}? You lose access at once. ${ON_PARTING}`}
                />
              )}
            </>
          );
          const title = (
            <>
              {user.name} {role === "owner" && <Badge>owner</Badge>}
            </>
          );
          return <Row key={userId} title={title} detail={user.email} actions={actions} />;
        })}
      </Rows>
      {isOwner && (
        <Invitations
          invitations={await listTeamInvitations(viewer, team.id)}
          invite={makeInvitation}
          revoke={removeInvitation}
          fields={{ team: team.id }}
        />
      )}
    </Section>
  );
}
