import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { runAgreement } from "@/components/review/actions";
import { ReviewQueue } from "@/components/review/queue";
import { VersionPreview } from "@/components/review/version-preview";
import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { LiveProgress } from "@/components/ui/progress";
import { first } from "@/components/ui/url";
import { can } from "@/lib/accounts/access";
import { count, percent, plural } from "@/lib/display";
import { readInput } from "@/lib/input";
import { hasEnded } from "@/lib/jobs/queue";
import { pagingSchema } from "@/lib/leaderboard/scores/query";
import { FLAGS_A_PAGE, QUEUES, reviewQueue } from "@/lib/review/queue";
import { previewVersion } from "@/lib/review/revise";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("Review ");

export default page(async ({ viewer, params: { slug }, query }) => {
  if (query.show === "preview") {
    const preview = await previewVersion(viewer, slug);
    const { benchmark, version } = preview;
    return (
      <>
        <BenchmarkHeader viewer={viewer} benchmark={benchmark} version={version} tab="Review" />
        <VersionPreview preview={preview} />
      </>
    );
  }
  const show = query.show === "all" || query.show === "disputed" ? query.show : "open";
  const { offset } = readInput(pagingSchema(FLAGS_A_PAGE), query);
  const { benchmark, version, items, job, counts, voices } = await reviewQueue(
    viewer,
    slug,
    show,
    offset,
  );
  return (
    <>
      <BenchmarkHeader viewer={viewer} benchmark={benchmark} version={version} tab="Review" />
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="max-w-3xl space-y-1">
          <nav aria-label="Flags to show" className="segments">
            {Object.entries(QUEUES).map(([each, label]) => (
              <Link
                key={each}
                href={`/benchmarks/${slug}/review?show=${each}`}
                aria-current={show === each}
                className="chip"
              >
                {label} {show === each && `(${count(counts.total)})`}
              </Link>
            ))}
          </nav>
          <p className="text-xs text-soft">
            {plural(voices.length, "independent system")} can be compared
            {voices.length > 0 && `: ${voices.join(", ")}`}. It takes two to check the ground truth
            and three to draft it, and nothing changes until a version is made.{" "}
            {plural(counts.settled, "decision is", "decisions are")} settled.{" "}
            {counts.drafts > 0 &&
              `${plural(counts.drafts, "document has", "documents have")} drafted ground truth.`}{" "}
            {counts.seenTwice > 0 &&
              `Where two or more reviewers saw the same cell, they agree on ${counts.agreed} of ${counts.seenTwice} (${percent(counts.agreed / counts.seenTwice)}).`}
          </p>
        </div>
        <div className="flex flex-wrap items-start gap-2">
          <ActionForm
            action={runAgreement}
            fields={{ slug }}
            submit="Look for faults by agreement"
          />
          {can.maintain(viewer, benchmark) &&
            counts.settled + counts.disputed + counts.drafts > 0 && (
              <Link
                href={`/benchmarks/${slug}/review?show=preview`}
                className="button button-primary"
              >
                Preview version {version.number + 1}
              </Link>
            )}
        </div>
      </div>
      {job && !hasEnded(job) && (
        <LiveProgress step={job.step || "Waiting for a worker"} done={job.done} total={job.total} />
      )}
      {job?.status === "failed" && <Notice tone="bad">{job.error}</Notice>}
      <ReviewQueue
        key={`${show} ${offset}`}
        slug={slug}
        items={items}
        staysListed={show === "all"}
        linked={first(query.flag)}
      />
      <Pager
        here={{ path: `/benchmarks/${slug}/review`, query }}
        offset={offset}
        limit={FLAGS_A_PAGE}
        total={counts.total}
        noun="flags"
      />
    </>
  );
});
