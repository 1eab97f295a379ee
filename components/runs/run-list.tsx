import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { KeepReading } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import { count, plural } from "@/lib/display";
import type { RunView } from "@/lib/paid-runs/read";
import { cancel } from "./actions";
import { RunProgress, spendingOf } from "./run-progress";

interface Props {
  runs: RunView[];
  namesBenchmark: boolean;
  onGoOn(runs: RunView[]): void;
}

function goOnLabel({ trial, note, done, total, failed }: RunView): string {
  if (trial !== null) return "Try it again";
  if (!note) return `Retry ${plural(failed, "failure")}…`;
  return done < total ? `Send the other ${count(total - done)}…` : "Go on…";
}

/** Each system's newest run. A trial that has ended has a table instead. */
export function RunList({ runs, namesBenchmark, onGoOn }: Props) {
  const shown = runs.filter(({ state }) => state !== "tried");
  if (!shown.length) return null;
  const running = shown.filter(({ state }) => state === "running");
  const isRunning = running.length > 0;
  const going = running.filter(({ isCancelled }) => !isCancelled).map(({ id }) => id);
  const short = shown.filter(({ note, trial }) => note && trial === null);
  const isDone = shown.every(({ state, note }) => state === "done" && !note);
  const leaving = isRunning ? " You can close this tab: the run goes on." : "";
  const hasRanking = !isRunning && !namesBenchmark && shown.some(({ state }) => state === "done");
  return (
    <Section
      title={isRunning ? "Running" : isDone ? "Finished" : "Not finished"}
      note={spendingOf(runs) + leaving}
      aside={
        <div className="flex flex-wrap items-start gap-2">
          {going.length > 1 && (
            <ActionForm action={cancel} fields={{ id: going.join() }} submit="Cancel all" />
          )}
          {short.length > 1 && (
            <button type="button" className="button" onClick={() => onGoOn(short)}>
              Go on with all…
            </button>
          )}
          {hasRanking && (
            <Link href={`/benchmarks/${shown[0]!.benchmark.slug}`} className="button">
              See the ranking
            </Link>
          )}
        </div>
      }
    >
      {isRunning && <KeepReading />}
      <ul aria-label="Runs" className="divide-y divide-rule">
        {shown.toReversed().map((run) => (
          <RunProgress
            key={run.id}
            {...{ run, namesBenchmark }}
            goOn={
              <button type="button" className="button button-small" onClick={() => onGoOn([run])}>
                {goOnLabel(run)}
              </button>
            }
          />
        ))}
      </ul>
    </Section>
  );
}
