import { page } from "@/app/_lib/page";
import { Findings } from "@/components/benchmark/findings";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { HeldBack } from "@/components/benchmark/held-back";
import { keptView } from "@/components/benchmark/kept-view";
import { PublishedFigures } from "@/components/benchmark/published-figures";
import { Versions } from "@/components/benchmark/versions";
import { Link } from "@/components/ui/link";
import { CodeBlock, Section } from "@/components/ui/section";
import { can } from "@/lib/accounts/access";
import { policyOf } from "@/lib/accounts/policy";
import { aboutBenchmark, bibtexOf } from "@/lib/benchmarks/about";
import { publicBoard } from "@/lib/benchmarks/published/boards";
import { count } from "@/lib/display";
import { getStandings } from "@/lib/leaderboard/rankings/standings";
import { benchmarkMetadata } from "../load";

export const generateMetadata = benchmarkMetadata("About ");

export default page(async ({ viewer, params: { slug }, query }) => {
  const { benchmark, versions, findings, heldBack } = await aboutBenchmark(viewer, slug);
  const limit = versions.find(({ status }) => status === "live")?.timeLimitSeconds;
  const standings = await getStandings(benchmark);
  const official = publicBoard(slug);
  const published = official?.paper;
  return (
    <>
      <BenchmarkHeader
        viewer={viewer}
        benchmark={benchmark}
        version={standings.version}
        tab="About"
        view={keptView(query)}
      />
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <div className="min-w-0 space-y-4">
          <Section title="What it is">
            <p className="whitespace-pre-line wrap-anywhere">
              {benchmark.description ||
                official?.description ||
                "Its maintainers have not described it."}
            </p>
            {published && (
              <p>
                The data set is the work of {published.authors.join(", ")}, and the people whom{" "}
                <a href={`https://arxiv.org/abs/${published.arxiv}`}>arXiv {published.arxiv}</a>{" "}
                credits.
              </p>
            )}
            {official?.interest && <p>{official.interest}</p>}
            {(standings.version || !standings.table?.rules) && (
              <p>
                {standings.apart ? "Runs here are" : "It is"} scored by the{" "}
                <Link href="/methods#how-a-value-is-judged">
                  {benchmark.rulebook} scoring rules
                </Link>
                {limit
                  ? `, and a document that takes over ${count(limit)} seconds scores zero`
                  : ""}
                .
              </p>
            )}
            {benchmark.licence && <p>Licence: {benchmark.licence}</p>}
          </Section>
          <PublishedFigures standings={standings} />
          {findings && (
            <Section
              id="lint"
              title="Faults in the benchmark"
              note="These are scored as they stand until a new version mends them."
            >
              <Findings slug={slug} groups={findings} />
            </Section>
          )}
        </div>
        <div className="min-w-0 space-y-4">
          {policyOf(benchmark).isContest && (
            <Section title="Cite it">
              <CodeBlock>{bibtexOf(benchmark)}</CodeBlock>
            </Section>
          )}
          {versions.length > 0 && (
            <Section title="Versions" note="Each version keeps its own board.">
              <HeldBack slug={slug} {...heldBack} canRetry={can.maintain(viewer, benchmark)} />
              <Versions slug={slug} versions={versions} seesGold={can.seeGold(viewer, benchmark)} />
            </Section>
          )}
        </div>
      </div>
    </>
  );
});
