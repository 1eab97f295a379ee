import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { KeepReading } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import type { RunView } from "@/lib/paid-runs/read";
import { RunProgress, spendingOf } from "./run-progress";

/** A submission's page, while its run is not over. */
export function Unsubmitted({ run }: { run: RunView }) {
  const { benchmark, setup, state } = run;
  const base = `/benchmarks/${benchmark.slug}`;
  const goOn = (
    <Link href={`${base}/outputs`} className="button button-small">
      Go on
    </Link>
  );
  return (
    <>
      <PageHeader above={<Link href={base}>{benchmark.name}</Link>} title={setup.system} />
      <Section title={state === "running" ? "Running" : "Stopped"} note={`${spendingOf([run])}.`}>
        {state === "running" && <KeepReading />}
        <ul>
          <RunProgress run={run} goOn={goOn} />
        </ul>
      </Section>
    </>
  );
}
