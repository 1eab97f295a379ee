import { page } from "@/app/_lib/page";
import { Accounts } from "@/components/admin/accounts";
import { Imports } from "@/components/admin/imports";
import { Moderation } from "@/components/submission/controls";
import { Link } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { first } from "@/components/ui/url";
import { adminOverview } from "@/lib/accounts/administer";
import { minute } from "@/lib/display";
import { readInput } from "@/lib/input";
import { pagingSchema } from "@/lib/leaderboard/query";

export const metadata = { title: "Admin" };

export default page(async ({ viewer, query }) => {
  const paging = readInput(pagingSchema(50), query);
  const { held, users, events, eventCount, jobs } = await adminOverview(
    viewer,
    first(query.q),
    paging,
  );
  const here = { path: "/admin", query };
  return (
    <div className="max-w-7xl space-y-10">
      <h1 className="mb-4">Admin</h1>
      <Section title="Held and hidden submissions">
        {held.length ? (
          <Table
            label="Held and hidden submissions"
            textColumns={5}
            head={["System", "Benchmark", "Owner", "Why", "Actions"]}
          >
            {held.map((submission) => (
              <tr key={submission.id}>
                <th scope="row" className="text">
                  <Link href={`/submissions/${submission.id}`} className="link">
                    {submission.system}
                  </Link>
                </th>
                <td className="text">{submission.benchmark.name}</td>
                <td className="text">{submission.owner?.email}</td>
                <td className="text">
                  {submission.visibility === "held"
                    ? submission.publishNote
                    : "Hidden by an admin."}
                </td>
                <td>
                  <Moderation submission={submission} />
                </td>
              </tr>
            ))}
          </Table>
        ) : (
          <p className="text-soft">
            None waits. Near-perfect and copied entries come here when their owners publish them.
          </p>
        )}
      </Section>
      <Imports jobs={jobs} />
      <Accounts users={users} here={here} />
      <Section
        title="Audit log"
        aside={
          <a href="/api/v1/metrics" className="link text-xs">
            Metrics
          </a>
        }
      >
        <Table label="Audit log" textColumns={4} head={["When (UTC)", "Who", "Did", "To"]}>
          {events.map(({ id, createdAt, actor, action, subject }) => (
            <tr key={id}>
              <td className="text whitespace-nowrap">{minute(createdAt)}</td>
              <td className="text">{actor}</td>
              <td className="text">{action}</td>
              <td className="text">{subject}</td>
            </tr>
          ))}
        </Table>
        <Pager here={here} {...paging} total={eventCount} noun="events" />
      </Section>
    </div>
  );
});
