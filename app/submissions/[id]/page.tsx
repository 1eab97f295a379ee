import { metadataOf, page } from "@/app/_lib/page";
import { SliceBar, sliceText } from "@/components/board/slice-bar";
import { DomainBreakdown } from "@/components/submission/breakdown";
import {
  BadgeSnippet,
  Moderation,
  OwnerTools,
  PublishPanel,
} from "@/components/submission/controls";
import { Diagnosis } from "@/components/submission/diagnosis";
import { ResultsTable } from "@/components/submission/documents";
import { Figures } from "@/components/submission/figures";
import { SubmissionHeader } from "@/components/submission/header";
import { History } from "@/components/submission/history";
import { Problems } from "@/components/submission/problems";
import { Notice } from "@/components/ui/notice";
import { LiveProgress } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import { can, findSubmission } from "@/lib/accounts/access";
import { plural } from "@/lib/display";
import { readInput } from "@/lib/input";
import { detailsOf, diagnose } from "@/lib/leaderboard/diagnosis";
import { intervalsOf } from "@/lib/leaderboard/difference";
import { pagedSliceSchema } from "@/lib/leaderboard/query";
import { historyOf, readSubmission } from "@/lib/leaderboard/submission";

export const generateMetadata = metadataOf(async ({ viewer, params }) => {
  const { system, benchmark } = await findSubmission(viewer, params.id);
  return {
    title: `${system} on ${benchmark.name}`,
    description: "Its figures, where it loses points, and every cell with its verdict.",
  };
});

export default page(async ({ viewer, params: { id }, query }) => {
  const { offset, ...wanted } = readInput(pagedSliceSchema, query);
  const view = await readSubmission(viewer, id, wanted);
  const { submission, standings, version, slice, run, summary, progress, problems, error } = view;
  const here = { path: `/submissions/${id}`, query };
  const results =
    run && can.seeDetail(viewer, standings.benchmark) ? await detailsOf(run, slice) : undefined;
  return (
    <>
      <div className="flex flex-wrap items-end justify-between gap-3">
        <SubmissionHeader view={view} />
        {can.administer(viewer) && <Moderation submission={submission} />}
      </div>
      {error ? (
        <Notice tone="bad">This submission could not be scored. {error}</Notice>
      ) : (
        !run && (
          <LiveProgress
            step={
              progress?.waiting
                ? `${progress.waiting} It will be tried again`
                : progress?.step || "Waiting for a worker"
            }
            done={progress?.done}
            total={progress?.total}
          />
        )
      )}
      <PublishPanel view={view} />
      {problems.length > 0 && (
        <Notice tone="warn">
          <h2 className="font-sans text-sm">{plural(problems.length, "problem")} in the files</h2>
          <Problems problems={problems} />
        </Notice>
      )}
      {run && summary && (
        <>
          <Section
            title="Figures"
            note={`${sliceText(standings.catalog, slice)}, of which it attempted ${summary.attempted}. Signature ${version.signature}`}
          >
            <SliceBar catalog={standings.catalog} slice={slice} here={here} />
            <Figures
              summary={summary}
              intervals={intervalsOf(standings.benchmark, run, slice)}
              rulebook={version.rulebook}
              costSpread={run.costSpread}
            />
            {!summary.exact && (
              <Notice tone="warn">
                Some list was too hard to pair within the work budget, so the scores marked ≥ are
                lower bounds.
              </Notice>
            )}
            {!results && (
              <Notice>
                This benchmark’s answers are hidden, so figures are rounded and there is nothing by
                document or by cell.
              </Notice>
            )}
          </Section>
          {results && (
            <Diagnosis
              diagnosis={diagnose(results)}
              to={{ path: `/submissions/${id}/document`, query: { version: wanted.version } }}
            />
          )}
          <DomainBreakdown standings={standings} run={run} slice={slice} here={here} />
          {results && (
            <ResultsTable
              id={id}
              results={results}
              here={here}
              offset={offset}
              version={wanted.version}
            />
          )}
        </>
      )}
      <div className="grid gap-8 lg:grid-cols-2">
        <History
          view={view}
          runs={await historyOf(viewer, submission, standings)}
          version={wanted.version}
        />
        {submission.visibility === "public" && standings.benchmark.visibility === "public" && (
          <BadgeSnippet id={id} />
        )}
        {view.isOwner && <OwnerTools view={view} />}
      </div>
    </>
  );
});
