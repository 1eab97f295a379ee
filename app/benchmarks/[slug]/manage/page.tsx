import { page } from "@/app/_lib/page";
import { removeBenchmark, saveJudge, saveSettings } from "@/components/benchmark/actions";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { Visibility } from "@/components/benchmark/visibility";
import { People } from "@/components/members/people";
import { BenchmarkTeam } from "@/components/team/benchmark-team";
import { ActionForm } from "@/components/ui/action-form";
import { Field, NameField } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { policyOf } from "@/lib/accounts/policy";
import { can, findBenchmark } from "@/lib/accounts/access";
import { judgeStamp } from "@/lib/changes/scoring";
import { settingsStamp } from "@/lib/benchmarks/manage";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import { newestVersion } from "@/lib/benchmarks/versions";
import { dailyQuota } from "@/lib/submissions/quota";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("Manage ");

export default page(async ({ viewer, params: { slug } }) => {
  const benchmark = await findBenchmark(viewer, slug, "maintain");
  const version = await newestVersion(benchmark.id);
  const isAdmin = can.administer(viewer);
  return (
    <>
      <BenchmarkHeader viewer={viewer} benchmark={benchmark} version={version} tab="Manage" />
      <div className="gap-4 *:mb-4 *:break-inside-avoid lg:columns-2">
        <Section title="Settings">
          <ActionForm
            action={saveSettings}
            fields={{ slug, stamp: settingsStamp(benchmark) }}
            submit="Save"
          >
            <NameField label="Name" defaultValue={benchmark.name} />
            <Field
              label="Description"
              name="description"
              multiline
              rows={4}
              maxLength={2000}
              defaultValue={benchmark.description}
            />
            <Field
              label="Submissions a day, for each account or team"
              name="dailyQuota"
              type="number"
              min={0}
              defaultValue={benchmark.dailyQuota ?? ""}
              placeholder={String(dailyQuota(benchmark))}
            />
          </ActionForm>
        </Section>
        <Visibility benchmark={benchmark} isAdmin={isAdmin} />
        <BenchmarkTeam viewer={viewer} benchmark={benchmark} />
        <People viewer={viewer} slug={slug} />
        {isAdmin && version?.rulebook === "declared" && (
          <Section
            title="Judge"
            note="A model that decides the text pairs which the deterministic rules reject. It spends this site's API keys, and its provider is sent the ground truth of those pairs. Changing it makes a new version."
          >
            <ActionForm
              action={saveJudge}
              fields={{ slug, stamp: judgeStamp(version) }}
              submit="Set the judge"
            >
              <Field
                label="PROVIDER:MODEL, or empty for none"
                name="judge"
                defaultValue={version.judge ?? ""}
              />
            </ActionForm>
          </Section>
        )}
        {!policyOf(benchmark).isContest && (
          <Section
            title="Export"
            note="One zip with the documents, the ground truth and rules, each system’s outputs as they were sent, and the ranking."
          >
            <a href={`/api/v1/benchmarks/${slug}/export.zip`} className="button">
              Export everything
            </a>
          </Section>
        )}
        {can.remove(viewer, benchmark) && !publicBoard(slug)?.paper && (
          <Section
            title="Delete"
            note="Removes the benchmark with its documents, every version and every run, for good."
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
