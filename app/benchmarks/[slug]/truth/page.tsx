import { page } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { MissingTruth } from "@/components/own-benchmark/missing-truth";
import { Outlook, UpdateScores } from "@/components/own-benchmark/outlook";
import { QuestionQueue } from "@/components/own-benchmark/question-queue";
import { TruthTabs } from "@/components/own-benchmark/truth-tabs";
import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { LiveProgress } from "@/components/ui/progress";
import { count } from "@/lib/display";
import { findOwnBenchmark } from "@/lib/own-benchmarks/find";
import { sampleResult } from "@/lib/own-benchmarks/truth/decisions";
import { nextChecks, nextQuestions } from "@/lib/own-benchmarks/truth/questions";
import { truthStateOf, type TruthState } from "@/lib/own-benchmarks/truth/state";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("Ground truth of ");

function Done({ title, state: { benchmark, unapplied } }: { title: string; state: TruthState }) {
  return (
    <Empty title={title} level={2}>
      <p>
        {unapplied ? (
          "Update the scores to take your decisions in."
        ) : (
          <Link href={`/benchmarks/${benchmark.slug}`}>See the ranking</Link>
        )}
      </p>
    </Empty>
  );
}

async function Sample({ state }: { state: TruthState }) {
  const questions = await nextChecks(state, "sample");
  const { checked, wrong } = await sampleResult(state.benchmark.id);
  return (
    <>
      <p className="text-soft">
        These values were drawn at random from those on which all systems agree.{" "}
        <b className="text-ink">
          {count(checked)} checked, {count(wrong)} wrong
        </b>
        , {count(questions.length)} to go.
      </p>
      <QuestionQueue
        slug={state.benchmark.slug}
        questions={questions}
        whenDone={<Done title="The sample has been checked" state={state} />}
      />
    </>
  );
}

async function Disagreements({ state }: { state: TruthState }) {
  const questions = [...(await nextChecks(state, "report")), ...(await nextQuestions(state))];
  if (state.withoutTruth.length === state.documents) return null;
  const title = state.benchmark.drafts
    ? "No disagreement is open"
    : "The systems give no reason to doubt your ground truth";
  return (
    <>
      {(state.open > 0 || state.unapplied > 0) && <Outlook state={state} />}
      <QuestionQueue
        slug={state.benchmark.slug}
        questions={questions}
        whenDone={<Done title={title} state={state} />}
      />
    </>
  );
}

export default page(async ({ viewer, params: { slug }, query }) => {
  const benchmark = await findOwnBenchmark(viewer, slug, "review");
  const state = await truthStateOf(benchmark);
  const isSample = query.show === "sample";
  return (
    <>
      <BenchmarkHeader
        viewer={viewer}
        benchmark={benchmark}
        version={state.version}
        tab="Ground truth"
      />
      <div className="flex flex-wrap items-start justify-between gap-3">
        <TruthTabs
          slug={slug}
          current={isSample ? "Random sample" : "Disagreements"}
          hasSample={benchmark.drafts}
        />
        {!state.work && <UpdateScores state={state} />}
      </div>
      {state.work ? (
        <div className="card">
          <LiveProgress {...state.work} />
        </div>
      ) : (
        <>
          {state.failure && (
            <Notice tone="bad">The systems could not be compared. {state.failure}</Notice>
          )}
          <MissingTruth viewer={viewer} state={state} />
          {isSample ? <Sample state={state} /> : <Disagreements state={state} />}
        </>
      )}
    </>
  );
});
