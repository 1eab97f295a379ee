import { metadataOf, page } from "@/app/_lib/page";
import { SliceMenus, sliceText } from "@/components/board/slice-bar";
import { RunConfidence } from "@/components/confidence/run-confidence";
import { DraftedNote } from "@/components/own-benchmark/drafted-note";
import { Repeats } from "@/components/repeats/repeats";
import { DomainBreakdown } from "@/components/submission/breakdown";
import { Caveats } from "@/components/submission/caveats";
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
import { Headline } from "@/components/submission/headline";
import { History } from "@/components/submission/history";
import { Losses } from "@/components/submission/losses";
import { Problems } from "@/components/submission/problems";
import { Notice } from "@/components/ui/notice";
import { LiveProgress } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { can, findSubmission } from "@/lib/accounts/access";
import { plural } from "@/lib/display";
import { readInput } from "@/lib/input";
import { detailsOf, diagnose } from "@/lib/leaderboard/runs/diagnosis";
import { intervalsOf } from "@/lib/leaderboard/runs/difference";
import { lossesOf } from "@/lib/leaderboard/runs/losses";
import { pagedSliceSchema } from "@/lib/leaderboard/scores/query";
import { historyOf, readSubmission, type SubmissionView } from "@/lib/leaderboard/runs/submission";

export const generateMetadata = metadataOf(async ({ viewer, params }) => {
  const { system, benchmark } = await findSubmission(viewer, params.id);
  return {
    title: `${system} on ${benchmark.name}`,
    description: "Its figures, where it loses points, and every cell with its verdict.",
  };
});

function Unscored({ view: { error, progress } }: { view: SubmissionView }) {
  if (error) return <Notice tone="bad">This submission could not be scored. {error}</Notice>;
  const step = progress?.waiting
    ? `${progress.waiting} It will be tried again`
    : progress?.step || "Waiting for a worker";
  return <LiveProgress step={step} done={progress?.done} total={progress?.total} />;
}

export default page(async ({ viewer, params: { id }, query }) => {
  const { offset, ...wanted } = readInput(pagedSliceSchema, query);
  const view = await readSubmission(viewer, id, wanted);
  const { submission, standings, version, slice, run, summary, problems } = view;
  const { benchmark, catalog } = standings;
  const here = { path: `/submissions/${id}`, query };
  const kept = { version: wanted.version, untimed: wanted.untimed || null };
  const to = { path: `${here.path}/document`, query: kept };
  const hasFigures = run && summary && slice.positions.length > 0;
  const results =
    hasFigures && can.seeDetail(viewer, benchmark) ? await detailsOf(run, slice) : undefined;
  const history = hasFigures ? await historyOf(viewer, submission, standings) : [];
  const intervals = hasFigures ? await intervalsOf(benchmark, run, slice) : {};
  return (
    <>
      <SubmissionHeader view={view} kept={kept}>
        {run && <SliceMenus catalog={catalog} slice={slice} here={here} />}
      </SubmissionHeader>
      {!run && <Unscored view={view} />}
      {run && slice.tags.length > 0 && <p className="font-medium">{sliceText(catalog, slice)}</p>}
      {hasFigures && (
        <>
          <Headline
            {...{ view, run, history, kept }}
            entry={standings.ranking(slice).entryOf(run)}
            interval={intervals.valueF1}
          />
          <Caveats {...{ view, run, results, here }} />
        </>
      )}
      {hasFigures && <DraftedNote viewer={viewer} benchmark={benchmark} />}
      <PublishPanel view={view} />
      {problems.length > 0 && (
        <Notice tone="warn">
          <details open={!run}>
            <summary className="font-semibold">
              {plural(problems.length, "problem")} in the files
            </summary>
            <Problems problems={problems} />
          </details>
        </Notice>
      )}
      {hasFigures && (
        <>
          <Repeats {...{ viewer, standings, slice }} mean={view.mean!} current={id} />
          {results && <Losses losses={lossesOf(results)} to={to} />}
          {results && (
            <ResultsTable
              {...{ results, to, here, offset }}
              documents={catalog.documents}
              csv={withQuery(`/api/v1/submissions/${id}/cells.csv`, { version: wanted.version })}
            />
          )}
          {results && <Diagnosis diagnosis={diagnose(results)} to={to} />}
          <RunConfidence {...{ viewer, standings, run, slice }} />
          <DomainBreakdown standings={standings} run={run} slice={slice} here={here} />
          <Figures summary={summary} intervals={intervals} version={version} />
          <History view={view} runs={history} kept={kept} />
        </>
      )}
      <div className="grid items-start gap-3 empty:hidden lg:auto-cols-fr lg:grid-flow-col">
        {submission.visibility === "public" && benchmark.visibility === "public" && (
          <BadgeSnippet id={id} />
        )}
        {view.isOwner && <OwnerTools view={view} />}
        {can.administer(viewer) && (
          <Section title="Moderation">
            <Moderation submission={submission} />
          </Section>
        )}
      </div>
    </>
  );
});
