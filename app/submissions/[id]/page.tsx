import { metadataOf, page } from "@/app/_lib/page";
import { SliceMenus } from "@/components/board/slice-bar";
import { RunConfidence } from "@/components/confidence/run-confidence";
import { DraftedNote } from "@/components/truth/drafted-note";
import { RunMistakes } from "@/components/mistakes/run-mistakes";
import { Repeats } from "@/components/repeats/repeats";
import { Receipt } from "@/components/runs/receipt";
import { Unsubmitted } from "@/components/runs/unsubmitted";
import { DomainBreakdown } from "@/components/submission/breakdown";
import { Caveats } from "@/components/submission/caveats";
import {
  BadgeSnippet,
  Moderation,
  OwnerTools,
  PublishPanel,
} from "@/components/submission/controls";
import { RareFaults, WorstFields } from "@/components/submission/diagnosis";
import { ResultsTable } from "@/components/submission/documents";
import { Figures } from "@/components/submission/figures";
import { SubmissionHeader } from "@/components/submission/header";
import { Headline } from "@/components/submission/headline";
import { History } from "@/components/submission/history";
import { Problems } from "@/components/submission/problems";
import { Regression } from "@/components/submission/regression";
import { Fold } from "@/components/ui/fold";
import { Notice } from "@/components/ui/notice";
import { Reminder } from "@/components/ui/reminder";
import { LiveProgress } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { can, findSubmission } from "@/lib/accounts/access";
import { plural } from "@/lib/display";
import { readInput } from "@/lib/input";
import { detailsOf, diagnose } from "@/lib/leaderboard/runs/diagnosis";
import { intervalsOf } from "@/lib/leaderboard/runs/intervals";
import { baselinesOf } from "@/lib/leaderboard/runs/verdict";
import { pagedSliceSchema } from "@/lib/leaderboard/scores/query";
import { historyOf, readSubmission, type SubmissionView } from "@/lib/leaderboard/runs/submission";
import { readReceipt, readUnsubmitted } from "@/lib/paid-runs/read";

export const generateMetadata = metadataOf(async ({ viewer, params }) => {
  const { id, system, benchmark, visibility } = await findSubmission(viewer, params.id);
  return {
    title: `${system} on ${benchmark.name}`,
    description: "Its figures, where it loses points, and every cell with its verdict.",
    picture: `/submissions/${id}/preview.png`,
    isPrivate: visibility !== "public" || benchmark.visibility !== "public",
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
  const unsubmitted = await readUnsubmitted(viewer, id);
  if (unsubmitted) return <Unsubmitted run={unsubmitted} />;
  const view = await readSubmission(viewer, id, wanted);
  const { submission, standings, version, slice, run, summary, problems } = view;
  const { benchmark, catalog } = standings;
  const here = { path: `/submissions/${id}`, query: { ...query, again: undefined } };
  const kept = { version: wanted.version, untimed: wanted.untimed || null };
  const to = { path: `${here.path}/document`, query: kept };
  const hasFigures = run && summary && slice.positions.length > 0;
  const results =
    hasFigures && can.seeDetail(viewer, benchmark) ? await detailsOf(run, slice) : undefined;
  const diagnosis = results && diagnose(results);
  const place = { id, query: { ...kept, tag: slice.tags } };
  const history = hasFigures ? await historyOf(viewer, submission, standings) : [];
  const inView = hasFigures && { standings, slice, run, history };
  const baselines = inView ? baselinesOf(inView) : [];
  const receipt = submission.isRunHere && (await readReceipt(viewer, id));
  const counted = hasFigures ? await intervalsOf(benchmark, run, slice) : {};
  const ranking = hasFigures && run.estimate ? standings.ranking(slice) : undefined;
  // An estimated accuracy has the ranking's interval, which allows for the open questions.
  const intervals =
    ranking?.rankBy === "valueF1" ? { ...counted, valueF1: ranking.intervalOf(run!) } : counted;
  return (
    <>
      <SubmissionHeader view={view} kept={kept}>
        {run && <SliceMenus catalog={catalog} slice={slice} here={here} />}
      </SubmissionHeader>
      {query.again && (
        <Reminder>
          These files and details were sent within the last ten minutes, so this is that run, and no
          new one was made. To count them as a second run, give them a repeat group or another
          label.
        </Reminder>
      )}
      {!run && <Unscored view={view} />}
      {receipt && receipt.shortfall && (
        <Notice tone="warn">
          <p>This run is not whole. {receipt.shortfall} What was not sent scores zero.</p>
        </Notice>
      )}
      {run && slice.tags.length > 0 && <p className="font-medium">{catalog.text(slice)}</p>}
      {hasFigures && (
        <>
          <Headline
            {...{ view, run, history }}
            baseline={baselines[0]}
            entry={standings.ranking(slice).entryOf(run)}
            interval={intervals.valueF1}
          />
          <Caveats {...{ view, run, results, here }} />
        </>
      )}
      {hasFigures && <DraftedNote viewer={viewer} benchmark={benchmark} />}
      <PublishPanel view={view} />
      {inView && baselines.length > 0 && (
        <Regression of={inView} baselines={baselines} isOwner={view.isOwner} />
      )}
      {hasFigures && diagnosis && (
        <RunMistakes {...{ viewer, standings, slice, run, place }}>
          <WorstFields fields={diagnosis.worstFields} run={place} />
        </RunMistakes>
      )}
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
          {results && (
            <ResultsTable
              {...{ results, to, here, offset, place }}
              documents={catalog.documents}
              csv={withQuery(`/api/v1/submissions/${id}/cells.csv`, { version: wanted.version })}
            />
          )}
          <RunConfidence {...{ viewer, standings, run, slice }} />
          <DomainBreakdown standings={standings} run={run} slice={slice} here={here} />
          <History view={view} runs={history} kept={kept} />
          <div className="card !py-2">
            <Fold title="More figures">
              <Figures summary={summary} intervals={intervals} version={version} />
              {diagnosis && <RareFaults diagnosis={diagnosis} run={place} />}
            </Fold>
          </div>
        </>
      )}
      {receipt && <Receipt id={id} receipt={receipt} />}
      <div className="grid items-start gap-3 empty:hidden lg:auto-cols-fr lg:grid-flow-col">
        {submission.visibility === "public" && benchmark.visibility === "public" && (
          <BadgeSnippet id={id} />
        )}
        {view.isOwner && <OwnerTools view={view} isAlone={!baselines.length} />}
        {can.administer(viewer) && (
          <Section title="Moderation">
            <Moderation submission={submission} />
          </Section>
        )}
      </div>
    </>
  );
});
