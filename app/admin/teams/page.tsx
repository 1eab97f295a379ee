import { page } from "@/app/_lib/page";
import { setVerified } from "@/components/team/actions";
import { ActionForm } from "@/components/ui/action-form";
import { Empty } from "@/components/ui/empty";
import { SearchInput } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { Organisation } from "@/components/ui/organisation";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { Row, Rows } from "@/components/ui/rows";
import { first } from "@/components/ui/url";
import { listTeams, nameStamp } from "@/lib/accounts/teams/name";
import { toStorable } from "@/lib/formats/parsing/text";
import { readInput } from "@/lib/input";
import { pagingSchema } from "@/lib/leaderboard/scores/query";

export const metadata = { title: "Teams" };

export default page(async ({ viewer, query }) => {
  const paging = readInput(pagingSchema(50), query);
  const search = toStorable(first(query.q));
  const { teams, total } = await listTeams(viewer, search, paging);
  return (
    <div className="mx-auto max-w-4xl space-y-4">
      <PageHeader title="Teams" above={<Link href="/admin">Admin</Link>}>
        Verify a name only if you know that the team’s owners speak for that organisation. Its runs
        then carry a mark until the team is renamed.
      </PageHeader>
      <div className="card space-y-3">
        <form role="search" className="flex gap-2">
          <SearchInput name="q" label="Team name" defaultValue={search} className="min-w-0" />
          <button className="button">Search</button>
        </form>
        {!total && <Empty title="No team was found" level={2} />}
        <Rows label="Teams">
          {teams.map((team) => (
            <Row
              key={team.id}
              title={team.verified ? <Organisation name={team.name} verified /> : team.name}
              detail={team.members.map(({ user: { email, emailVerified } }) => (
                <p key={email}>
                  {email} {!emailVerified && <Badge tone="warn">email not verified</Badge>}
                </p>
              ))}
              actions={
                <ActionForm
                  small
                  action={setVerified}
                  fields={{
                    team: team.id,
                    stamp: nameStamp(team),
                    verified: String(!team.verified),
                  }}
                  submit={team.verified ? "Remove the mark" : "Verify the name"}
                  confirm={
                    team.verified ? undefined : `Do you know that this team is ${team.name}?`
                  }
                />
              }
            />
          ))}
        </Rows>
        <Pager here={{ path: "/admin/teams", query }} {...paging} total={total} noun="teams" />
      </div>
    </div>
  );
});
