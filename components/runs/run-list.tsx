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
  onGoOn(run: RunView): void;
}

function goOnLabel({ trial, note, done, total, failed }: RunView): string {
  if (trial !== null) return "Try it again";
  if (!note) return `Retry ${plural(failed, "failure")}…`;
  return done < total ? `Send the other ${count(total - done)}…` : "Go on…";
}

/** The last order's runs, and any other that needs looking after. A trial has a table instead. */
export function RunList({ runs, namesBenchmark, onGoOn }: Props) {
  const last = runs.filter(({ orderId }) => orderId === runs[0]!.orderId);
  const shown = runs.filter(
    (run) =>
      run.state !== "tried" &&
      (last.includes(run) || run.state !== "done" || run.note || run.failed),
  );
  if (!shown.length) return null;
  const isRunning = shown.some(({ state }) => state === "running");
  const going = shown.flatMap(({ id, state, isCancelled }) =>
    state === "running" && !isCancelled ? id : [],
  );
  const isDone = last.every(({ state, note }) => state === "done" && !note);
  const leaving = isRunning ? " You can close this tab: the run goes on." : "";
  const ranking = !isRunning && !namesBenchmark && last.some(({ state }) => state === "done");
  return (
    <Section
      title={isRunning ? "Running" : isDone ? "Finished" : "Stopped"}
      note={`${spendingOf(last)}.${leaving}`}
      aside={
        going.length > 1 ? (
          <ActionForm action={cancel} fields={{ id: going.join() }} submit="Cancel all" />
        ) : (
          ranking && (
            <Link href={`/benchmarks/${last[0]!.benchmark.slug}`} className="button">
              See the ranking
            </Link>
          )
        )
      }
    >
      {isRunning && <KeepReading />}
      <ul aria-label="Runs" className="divide-y divide-rule">
        {shown.toReversed().map((run) => (
          <RunProgress
            key={run.id}
            {...{ run, namesBenchmark }}
            goOn={
              <button type="button" className="button button-small" onClick={() => onGoOn(run)}>
                {goOnLabel(run)}
              </button>
            }
          />
        ))}
      </ul>
    </Section>
  );
}
