import { redirect } from "next/navigation";
import { page, signedIn } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { DroppedOutputs } from "@/components/outputs/dropped-outputs";
import { RunSystems } from "@/components/runs/run-systems";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { findBenchmark } from "@/lib/accounts/access";
import { policyOf } from "@/lib/accounts/policy";
import { documentsOf, versionInReview } from "@/lib/benchmarks/versions";
import { runsAreOn, whyNotRun } from "@/lib/paid-runs/permission";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("Systems for ");

export default page(async ({ viewer, params: { slug } }) => {
  const base = `/benchmarks/${slug}`;
  const benchmark = await findBenchmark(viewer, slug);
  const { isContest } = policyOf(benchmark);
  if (isContest && !runsAreOn()) redirect(`${base}/submit`);
  signedIn(viewer, `${base}/outputs`);
  const version = await versionInReview(benchmark);
  const documents = await documentsOf(version);
  const header = (
    <BenchmarkHeader {...{ viewer, benchmark, version }} tab={isContest ? "Submit" : "Outputs"} />
  );
  // The header says which step comes first.
  if (!documents.some(({ schemaKeys }) => schemaKeys)) return header;
  const hasFiles = documents.some(({ fileKey }) => fileKey);
  const refusal = hasFiles
    ? whyNotRun(viewer, benchmark)
    : "This benchmark’s documents came without their files, so no system can be run here.";
  return (
    <>
      {header}
      {!refusal && (
        <RunSystems
          viewer={viewer}
          benchmarks={[benchmark]}
          title={`Which systems should read ${isContest ? "these" : "your"} documents?`}
          aside={
            <Link href={isContest ? `${base}/submit` : "#outputs"} className="button">
              I have their outputs
            </Link>
          }
        />
      )}
      {refusal && runsAreOn() && (
        <Notice>
          <p>
            {refusal} {isContest && <Link href={`${base}/submit`}>Submit a system’s outputs.</Link>}
          </p>
        </Notice>
      )}
      {!isContest && <DroppedOutputs viewer={viewer} slug={slug} />}
    </>
  );
});
