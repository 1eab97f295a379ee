import { page } from "@/app/_lib/page";
import { currentSite } from "@/app/_lib/site";
import { Accounts } from "@/components/admin/accounts";
import { AuditLog } from "@/components/admin/audit-log";
import { Gaps } from "@/components/admin/gaps";
import { Grants } from "@/components/admin/grants";
import { HeldRuns } from "@/components/admin/held-runs";
import { Imports } from "@/components/admin/imports";
import { OfficialBoards } from "@/components/admin/official-boards";
import { SiteDetails } from "@/components/admin/site-details";
import { SourceChecks } from "@/components/admin/source-checks";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { first } from "@/components/ui/url";
import { adminOverview } from "@/lib/accounts/administer";
import { withEarlierTables } from "@/lib/benchmarks/reported";
import { recentImports } from "@/lib/changes/read";
import { plural } from "@/lib/display";
import { readInput } from "@/lib/input";
import { readChecks } from "@/lib/install/check/state";
import { allGaps, officialStates } from "@/lib/install/state";
import { pagingSchema } from "@/lib/leaderboard/scores/query";
import { listGrants } from "@/lib/submissions/name-grants";

export const metadata = { title: "Admin" };

export default page(async ({ viewer, query }) => {
  const paging = readInput(pagingSchema(20), query);
  const { held, users, events, eventCount, boards } = await adminOverview(
    viewer,
    first(query.q),
    paging,
  );
  const [states, gaps, imports, grants, checks] = await Promise.all([
    officialStates(viewer),
    allGaps(viewer),
    recentImports(viewer),
    listGrants(viewer),
    readChecks(viewer),
  ]);
  const here = { path: "/admin", query };
  const installed = states.filter(({ documents }) => documents).length;
  const waiting = held.filter(({ visibility }) => visibility === "held").length;
  return (
    <div className="mx-auto max-w-5xl space-y-5">
      <PageHeader
        title="Admin"
        actions={
          <>
            <Link href="/admin/runs" className="button">
              Run a system on every board
            </Link>
            <Link href="/admin/teams" className="button">
              Verify teams
            </Link>
            <a href="/api/v1/metrics" className="button">
              Metrics
            </a>
          </>
        }
      >
        <p>
          {installed || "None"} of the {states.length} official boards{" "}
          {installed > 1 ? "are" : "is"} installed.{" "}
          {waiting ? (
            <a href="#held">{plural(waiting, "run is", "runs are")} waiting for your decision.</a>
          ) : (
            "No run is waiting for your decision."
          )}{" "}
          {checks.waiting > 0 && (
            <a href="#checks">
              The sources have {plural(checks.waiting, "change")} for you to look at.
            </a>
          )}
        </p>
      </PageHeader>
      <OfficialBoards states={states} />
      <SourceChecks checks={checks} />
      <Gaps gaps={gaps} />
      <Imports changes={imports} boards={await withEarlierTables(boards)} />
      <HeldRuns runs={held} />
      <SiteDetails site={await currentSite()} />
      <Accounts users={users} here={here} />
      <Grants {...grants} />
      <AuditLog
        events={events}
        pager={<Pager here={here} {...paging} total={eventCount} noun="events" />}
      />
    </div>
  );
});
