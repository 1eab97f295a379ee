import { page } from "@/app/_lib/page";
import { Answer } from "@/components/advice/answer";
import { CostTable } from "@/components/advice/cost-table";
import { KeepFigures } from "@/components/advice/keep-figures";
import { NeedsForm } from "@/components/advice/needs-form";
import { Together } from "@/components/advice/together";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { keptView } from "@/components/benchmark/kept-view";
import { ComparedConfidence } from "@/components/confidence/compared-confidence";
import { DraftedNote } from "@/components/truth/drafted-note";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { policyOf } from "@/lib/accounts/policy";
import { day } from "@/lib/display";
import { flag, readInput } from "@/lib/input";
import { scopeOf } from "@/lib/advice/words";
import { readChoice } from "@/lib/advice/choice";
import { statesConfidence } from "@/lib/leaderboard/confidence/pooled";
import { assumptionsOf, limitsOf } from "@/lib/advice/assumptions";
import { MAX_COMPARED } from "@/lib/leaderboard/scores/figures";
import { choiceQuerySchema, needsIn } from "@/lib/advice/query";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("Choose a system on ");

function Points({ title, points }: { title: string; points: string[] }) {
  return (
    <Section title={title}>
      <ul className="list-disc space-y-1 pl-4 text-[13px] wrap-anywhere">
        {points.map((point) => (
          <li key={point}>{point}</li>
        ))}
      </ul>
    </Section>
  );
}

export default page(async ({ viewer, params: { slug }, query: search }) => {
  const { all, ...query } = readInput(choiceQuerySchema.extend({ all: flag.optional() }), search);
  const choice = await readChoice(viewer, slug, query);
  const { benchmark, standings, ranking, slice, options } = choice;
  const here = { path: `/benchmarks/${slug}/choose`, query: search };
  const confident = options
    .map(({ entry }) => ({ system: entry.system, run: ranking.runOf(entry) }))
    .filter(({ run }) => run && statesConfidence(run));
  const drafted = <DraftedNote viewer={viewer} benchmark={benchmark} />;
  return (
    <>
      <BenchmarkHeader
        {...{ viewer, benchmark }}
        version={standings.version}
        tab="Choose"
        view={{ ...keptView(search), tag: slice.tags }}
      >
        <p className="hidden print:block">
          Which system to choose, and what it would cost. Report of {day(new Date())}.
        </p>
      </BenchmarkHeader>
      {!policyOf(benchmark).isContest && (
        <KeepFigures slug={slug} figures={withQuery("", needsIn(search)).slice(1)} />
      )}
      {choice.unsettled && drafted}
      <div className="space-y-4 print:[zoom:0.8] print:[&_section]:break-inside-avoid">
        <div className="grid items-start gap-4 lg:grid-cols-[1fr_23rem] print:block">
          <div className="min-w-0 space-y-4">
            <Answer choice={choice} here={here} />
            {options.length > 0 && drafted}
            <Together choice={choice} viewer={viewer} />
          </div>
          <NeedsForm choice={choice} here={here} />
        </div>
        {options.length > 0 && (
          <>
            <CostTable choice={choice} here={here} showsAll={!!all} />
            <div className="space-y-4">
              <div className="grid gap-4 md:grid-cols-2 print:grid-cols-2">
                <Points title="What this assumes" points={assumptionsOf(choice)} />
                <Points title="What the data cannot tell" points={limitsOf(choice)} />
              </div>
              <ComparedConfidence
                {...{ benchmark, slice }}
                systems={confident.slice(0, MAX_COMPARED)}
                target={choice.needs.target ?? undefined}
              />
              <p className="aside hidden wrap-anywhere print:block">
                {scopeOf(choice)} {day(new Date())}.{" "}
                {standings.version && `Version ${standings.version.number} of the benchmark.`}
              </p>
            </div>
          </>
        )}
      </div>
    </>
  );
});
