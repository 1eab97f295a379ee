import { metadataOf, page, signedIn } from "@/app/_lib/page";
import { OwnRuns } from "@/components/account/own-runs";
import { Members } from "@/components/team/members";
import { TeamSettings } from "@/components/team/settings";
import { TeamTokens } from "@/components/team/tokens";
import { TeamWork } from "@/components/team/work";
import { Link } from "@/components/ui/link";
import { Organisation } from "@/components/ui/organisation";
import { PageHeader } from "@/components/ui/page-header";
import { findTeam } from "@/lib/accounts/teams/find";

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
      <TeamTokens viewer={viewer} team={team} />
      {team.role === "owner" && <TeamSettings team={team} />}
    </div>
  );
});
