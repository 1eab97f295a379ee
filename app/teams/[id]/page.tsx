import { metadataOf, page, signedIn } from "@/app/_lib/page";
import { OwnRuns } from "@/components/account/own-runs";
import { Tokens } from "@/components/account/tokens";
import { makeTeamToken, removeTeamToken, resumeToken } from "@/components/team/actions";
import { Members } from "@/components/team/members";
import { TeamSettings } from "@/components/team/settings";
import { TeamWork } from "@/components/team/work";
import { Link } from "@/components/ui/link";
import { Organisation } from "@/components/ui/organisation";
import { PageHeader } from "@/components/ui/page-header";
import { findTeam } from "@/lib/accounts/teams/find";
import { listTeamTokens } from "@/lib/accounts/teams/tokens";

export const generateMetadata = metadataOf(async ({ viewer, params }) => ({
  title: findTeam(viewer, params.id).name,
  isPrivate: true,
}));

export default page(async ({ viewer, params: { id }, query }) => {
  const path = `/teams/${encodeURIComponent(id)}`;
  signedIn(viewer, path);
  const team = findTeam(viewer, id);
  return (
    <div className="mx-auto max-w-4xl space-y-4">
      <PageHeader
        title={<Organisation name={team.name} verified={team.verified} />}
        above={<Link href="/account#teams">Your teams</Link>}
      >
        Only its members can see this page. You are{" "}
        {team.role === "owner" ? "an owner" : "a member"}.
      </PageHeader>
      <OwnRuns viewer={viewer} here={{ path, query }} teamId={id} />
      <TeamWork viewer={viewer} team={team} />
      <Members viewer={viewer} team={team} />
      <Tokens
        tokens={await listTeamTokens(viewer, id)}
        note="For CI. A team's token submits and reads the team's runs, and reaches nothing of its maker's."
        make={makeTeamToken}
        revoke={removeTeamToken}
        resume={team.role === "owner" ? resumeToken : undefined}
        fields={{ team: id }}
      />
      {team.role === "owner" && <TeamSettings team={team} />}
    </div>
  );
});
