import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { KeepReading } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import type { Viewer } from "@/lib/accounts/viewer";
import { listUnfinished, type RunView } from "@/lib/paid-runs/read";
import { RunProgress, spendingOf } from "./run-progress";

const goOnWith = ({ benchmark }: RunView) => (
  <Link href={`/benchmarks/${benchmark.slug}/outputs`} className="button button-small">
    Go on
  </Link>
);

/** On the account page, so that no run that spends money is out of sight. */
export async function UnfinishedRuns({ viewer }: { viewer: Viewer }) {
  const runs = await listUnfinished(viewer);
  if (!runs.length) return null;
  return (
    <Section title="Systems that you began to run">
      {runs.some(({ state }) => state === "running") && <KeepReading />}
      <ul className="divide-y divide-rule">
        {runs.map((run) => (
          <RunProgress key={run.id} run={run} namesBenchmark goOn={goOnWith(run)} />
        ))}
      </ul>
    </Section>
  );
}

/** A submission's page, while its run is not over. */
export function Unsubmitted({ run }: { run: RunView }) {
  const { benchmark, setup, state } = run;
  const base = `/benchmarks/${benchmark.slug}`;
  return (
    <>
      <PageHeader above={<Link href={base}>{benchmark.name}</Link>} title={setup.system} />
      <Section title={state === "running" ? "Running" : "Stopped"} note={spendingOf([run])}>
        {state === "running" && <KeepReading />}
        <ul>
          <RunProgress run={run} goOn={goOnWith(run)} />
        </ul>
      </Section>
    </>
  );
}
