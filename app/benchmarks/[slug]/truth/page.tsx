import { redirect } from "next/navigation";
import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { lookForFaults } from "@/components/truth/actions";
import { DocumentChoice } from "@/components/truth/document-choice";
import { MissingTruth } from "@/components/truth/missing-truth";
import { QuestionQueue } from "@/components/truth/question-queue";
import { StartChecking } from "@/components/truth/start-checking";
import { TruthTabs } from "@/components/truth/truth-tabs";
import { UpdateScores } from "@/components/truth/update-scores";
import { CheckProgress, ScoresSoFar, Verdict } from "@/components/truth/verdict";
import { Voices } from "@/components/truth/voices";
import { ActionForm } from "@/components/ui/action-form";
import { Empty } from "@/components/ui/empty";
import type { Option } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { LiveProgress } from "@/components/ui/progress";
import { QueryForm } from "@/components/ui/query-form";
import { first } from "@/components/ui/url";
import { can } from "@/lib/accounts/access";
import { policyOf } from "@/lib/accounts/policy";
import { workOn } from "@/lib/changes/read";
import { count } from "@/lib/display";
import { MIN_SYSTEMS } from "@/lib/truth/comparing";
import { sampleResult } from "@/lib/benchmarks/open-questions";
import { QUEUE_NAMES, readQueue, type Queue } from "@/lib/truth/queue";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("Ground truth of ");

const DONE = {
  open: "No question waits for you",
  sample: "The sample has been checked",
  disputed: "The reviewers agree",
  decided: "No decision waits for a version",
};

function Done({
  title,
  state,
  mayAmend,
}: {
  title: string;
  state: Queue["state"];
  mayAmend: boolean;
}) {
  const waiting = mayAmend
    ? "Update the scores to take the decisions in."
    : "A maintainer takes the decisions into the scores.";
  return (
    <Empty title={title} level={2}>
      <p>
        {state.unapplied ? (
          waiting
        ) : policyOf(state.benchmark).scoresDrafts ? (
          <Link href={`/benchmarks/${state.benchmark.slug}/choose`}>Go on to decide</Link>
        ) : (
          <Link href={`/benchmarks/${state.benchmark.slug}`}>See the ranking</Link>
        )}
      </p>
    </Empty>
  );
}

async function SampleNote({ state, tally }: Queue) {
  const { checked, wrong } = await sampleResult(state.benchmark.id);
  return (
    <p className="text-soft">
      These values were drawn at random from those on which all systems agree.{" "}
      <b className="text-ink">
        {count(checked)} checked, {count(wrong)} wrong
      </b>
      , {count(tally.sample)} to go.
    </p>
  );
}

export default page(async ({ viewer, params: { slug }, query }) => {
  const show = QUEUE_NAMES.find((name) => name === query.show) ?? "open";
  const view = { queue: show, document: first(query.id), key: first(query.key) };
  const queue = await readQueue(viewer, slug, view);
  const { state, tally, documents, questions } = queue;
  const { benchmark, version } = state;
  const { scoresDrafts } = policyOf(benchmark);
  const work = await workOn(benchmark);
  const mayAmend = can.amend(viewer, benchmark);
  const path = `/benchmarks/${slug}/truth`;
  // A draft that is scored moves while it is compared, and so would the questions.
  const isMoving = !!work && scoresDrafts;
  const isBlank = scoresDrafts && state.withoutTruth.length === state.documents.length;
  const canStart = state.systems >= MIN_SYSTEMS && can.maintain(viewer, benchmark);
  const starts = isBlank && !benchmark.drafts && canStart && state.documents.length > 0;
  if (query.then === "choose" && !work && !state.unapplied) redirect(`/benchmarks/${slug}/choose`);

  const outlook = show === "open" ? state.outlook : undefined;
  const isOpen = outlook?.verdict === "open";
  const asked = documents.map((each): Option => [each.name, `${each.name} (${count(each.count)})`]);
  const goesOn = !outlook || isOpen || !!query.more || !!view.document || tally.reported > 0;

  return (
    <>
      <BenchmarkHeader {...{ viewer, benchmark, version }} tab="Ground truth" showsWork />
      <div className="flex flex-wrap items-start justify-between gap-3">
        <TruthTabs {...{ viewer, benchmark, tally }} current={show} />
        <div className="flex flex-wrap items-start gap-2">
          {!scoresDrafts && !work && (
            <ActionForm
              action={lookForFaults}
              fields={{ slug }}
              submit="Look for faults by agreement"
            />
          )}
          {/* An estimate counts each answer at once, and its verdict has a button of its own. */}
          {mayAmend && !isMoving && !outlook && (
            <UpdateScores state={state} drafts={queue.drafts} />
          )}
        </div>
      </div>
      {work && (
        <div className="card">
          <LiveProgress {...work} />
        </div>
      )}
      {!isMoving && starts && <StartChecking slug={slug} />}
      {!isMoving && !starts && scoresDrafts && <MissingTruth viewer={viewer} state={state} />}
      {!isMoving && !isBlank && (
        <>
          {show === "sample" && <SampleNote {...queue} />}
          {outlook && isOpen && <CheckProgress {...{ queue, outlook }} />}
          {outlook && !isOpen && <Verdict {...{ queue, outlook, mayAmend, goesOn }} />}
          <QuestionQueue
            key={show}
            slug={slug}
            questions={goesOn ? questions : []}
            staysListed={show === "decided" || show === "disputed"}
            whenDone={(!outlook || isOpen) && <Done title={DONE[show]} {...{ state, mayAmend }} />}
          />
          {goesOn && documents.length > 1 && (
            <QueryForm here={{ path, query: { show: query.show, id: query.id, more: query.more } }}>
              <DocumentChoice
                chosen={view.document}
                options={[["", "Questions from any document"], ...asked]}
              />
            </QueryForm>
          )}
          {outlook && isOpen && <ScoresSoFar {...{ queue, outlook }} />}
          <Voices benchmark={benchmark} tally={tally} />
        </>
      )}
    </>
  );
});
