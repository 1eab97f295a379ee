import { redirect } from "next/navigation";
import { page } from "@/app/_lib/page";
import { NeedsAccount } from "@/components/account/needs-account";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { SubmitGuide } from "@/components/submit/guide";
import { SubmitForm } from "@/components/submit/submit-form";
import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { first } from "@/components/ui/url";
import { findBenchmark } from "@/lib/accounts/access";
import { policyOf } from "@/lib/accounts/policy";
import { findSample } from "@/lib/benchmarks/sample";
import { documentsOf, findVersion } from "@/lib/benchmarks/versions";
import { largestUpload } from "@/lib/formats/disk/limits";
import { detailsForNextRun } from "@/lib/leaderboard/runs/submission";
import { whyNotRun } from "@/lib/paid-runs/permission";
import { MIN_COST_COVERAGE } from "@/lib/scoring";
import { quotaLeft } from "@/lib/submissions/quota";
import { submitChoices } from "@/lib/submissions/teams/choices";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("Submit to ");

export default page(async ({ viewer, params: { slug }, query }) => {
  const benchmark = await findBenchmark(viewer, slug);
  if (!policyOf(benchmark).isContest) redirect(`/benchmarks/${slug}/outputs`);
  const version = await findVersion(benchmark);
  const header = (
    <BenchmarkHeader viewer={viewer} benchmark={benchmark} version={version} tab="Submit" />
  );
  if (!version)
    return (
      <>
        {header}
        <Empty title="This site does not take runs for this benchmark yet" level={2}>
          <p>
            It shows only the figures that the benchmark’s authors report.{" "}
            <Link href="/submit">Choose another benchmark.</Link>
          </p>
        </Empty>
      </>
    );
  const choices = await submitChoices(viewer, benchmark, first(query.after));
  // A member of teams is told the quota beside the choice that it depends on.
  const quota = viewer.account && !choices && (await quotaLeft(viewer, benchmark));
  const next = `/benchmarks/${slug}/submit`;
  return (
    <>
      {header}
      <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
        <Section
          title="Submit a run"
          aside={
            !whyNotRun(viewer, benchmark) && (
              <Link href={`/benchmarks/${slug}/outputs`} className="button">
                Or run a model or a service here
              </Link>
            )
          }
          note={
            quota &&
            `${quota.left} of your ${quota.quota} submissions a day are left. Checking files uses none.`
          }
        >
          {viewer.account ? (
            <SubmitForm
              slug={slug}
              details={await detailsForNextRun(viewer, first(query.after))}
              choices={choices}
              minCostCoverage={MIN_COST_COVERAGE}
              largest={largestUpload()}
            />
          ) : (
            <NeedsAccount title="You need an account to submit" next={next} />
          )}
        </Section>
        <SubmitGuide
          slug={slug}
          example={(await documentsOf(version))[0]!.name}
          hasSample={!!(await findSample(benchmark))}
        />
      </div>
    </>
  );
});
