import { page } from "@/app/_lib/page";
import {
  dismissMember,
  makeInvitation,
  removeBenchmark,
  saveJudge,
  saveSettings,
} from "@/components/benchmark/actions";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { ActionForm } from "@/components/ui/action-form";
import { Checkbox, Field } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { can, findBenchmark, ROLES } from "@/lib/accounts/access";
import { listMembers } from "@/lib/accounts/members";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import { findVersion } from "@/lib/benchmarks/versions";
import { dailyQuota } from "@/lib/submissions/quota";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("Manage ");

export default page(async ({ viewer, params: { slug } }) => {
  const benchmark = await findBenchmark(viewer, slug, "maintain");
  const [version, members] = await Promise.all([findVersion(benchmark), listMembers(viewer, slug)]);
  const isAdmin = can.administer(viewer);
  return (
    <>
      <BenchmarkHeader viewer={viewer} benchmark={benchmark} version={version} tab="Manage" />
      <div className="grid max-w-7xl gap-x-12 gap-y-8 lg:grid-cols-2">
        <Section title="Settings">
          <ActionForm action={saveSettings} fields={{ slug }} submit="Save">
            <Field
              label="Name"
              name="name"
              required
              maxLength={100}
              defaultValue={benchmark.name}
            />
            <Field
              label="Description"
              name="description"
              multiline
              rows={4}
              maxLength={2000}
              defaultValue={benchmark.description}
            />
            <Field
              label="Submissions a day, for each account"
              name="dailyQuota"
              type="number"
              min={0}
              defaultValue={benchmark.dailyQuota ?? ""}
              placeholder={String(dailyQuota(benchmark))}
            />
            <Checkbox
              label="Members only: nobody else sees anything of it, not even its name."
              name="membersOnly"
              defaultChecked={benchmark.visibility === "members"}
            />
          </ActionForm>
        </Section>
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
        {isAdmin && version?.rulebook === "declared" && (
          <Section
            title="Judge"
            note="A model that decides the text pairs which the deterministic rules reject. It spends this site's API keys. Changing it makes a new version."
          >
            <ActionForm action={saveJudge} fields={{ slug }} submit="Set the judge">
              <Field
                label="PROVIDER:MODEL, or empty for none"
                name="judge"
                defaultValue={version.judge ?? ""}
              />
            </ActionForm>
          </Section>
        )}
        {isAdmin && !publicBoard(slug) && (
          <Section
            title="Delete"
            note="Removes the benchmark with every version and every submission, for good."
          >
            <ActionForm action={removeBenchmark} fields={{ slug }} submit="Delete this benchmark">
              <Field label={`Type ${slug} to confirm`} name="confirm" required />
            </ActionForm>
          </Section>
        )}
      </div>
    </>
  );
});
