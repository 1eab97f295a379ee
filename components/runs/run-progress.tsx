import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { count, dollars, plural } from "@/lib/display";
import type { RunView } from "@/lib/paid-runs/read";
import { cancel, discard, score } from "./actions";

function stateOf({ state, isCancelled, isWaiting, trial, done, total, failed }: RunView): string {
  if (state === "running" && isCancelled) return "Stopping, once the answers under way have come";
  if (isWaiting) return "Waiting for its turn";
  if (trial !== null && state !== "tried")
    return state === "running" ? "Trying one document" : "The trial of one document stopped";
  const counted = `${count(done - failed)} of ${plural(total, "document")} answered`;
  return failed ? `${counted}, ${count(failed)} failed` : counted;
}

/** What these runs' answers have cost, and how much of the newest one's cap is used. */
export function spendingOf(runs: RunView[]): string {
  const sum = (some: RunView[], key: "costUsd" | "unmeteredUsd" | "spentUsd") =>
    some.reduce((usd, run) => usd + run[key], 0);
  const { orderId, maxCost } = runs[0]!;
  const lostUsd = sum(runs, "unmeteredUsd");
  const lost = lostUsd ? `, and lost requests at most ${dollars(lostUsd)} more` : "";
  const last = runs.filter((run) => run.orderId === orderId);
  const used = `${dollars(sum(last, "spentUsd"))} of your cap of ${dollars(maxCost)} is used.`;
  const cost = `These answers have cost ${dollars(sum(runs, "costUsd"))}${lost}.`;
  return maxCost === null ? cost : `${cost} ${used}`;
}

interface Props {
  run: RunView;
  /** Several benchmarks are in view. */
  namesBenchmark?: boolean;
  /** The way to send what is left, or what failed. */
  goOn: ReactNode;
}

export function RunProgress({ run, namesBenchmark, goOn }: Props) {
  const { id, setup, state, note, done, failed, total, trial, unmeteredUsd } = run;
  const name = namesBenchmark ? `${setup.system} on ${run.benchmark.name}` : setup.system;
  const isRunning = state === "running";
  const isUnfinished = state === "stopped" || state === "tried";
  return (
    <li className="flex flex-col gap-1.5 py-2.5 first:pt-0 last:pb-0">
      <div className="flex items-baseline justify-between gap-3">
        <div className="min-w-0 wrap-anywhere">
          {state === "done" ? (
            <Link href={`/submissions/${id}`} className="link font-semibold">
              {name}
            </Link>
          ) : (
            <b>{name}</b>
          )}
          <p className="aside">{stateOf(run)}</p>
        </div>
        <span className="shrink-0 tabular-nums">{dollars(run.costUsd)}</span>
      </div>
      {isRunning && (
        <progress
          aria-label={`Progress of ${name}`}
          className="block w-full"
          value={trial === null ? done : undefined}
          max={total}
        />
      )}
      {note && (
        <p className="text-xs text-warn wrap-anywhere">
          {note} {state === "done" && done < total && "What is left scores zero until it is sent."}
        </p>
      )}
      {run.failures.map((failure) => (
        <p key={failure} className="aside wrap-anywhere">
          {failure}
        </p>
      ))}
      {unmeteredUsd > 0 && (
        <p className="aside">
          Some requests were lost on the way, as when a line drops or the site restarts. The
          provider may have billed them, so the cap counted them at their worst:{" "}
          {dollars(unmeteredUsd)}.
        </p>
      )}
      <div className="flex flex-wrap items-start gap-2 empty:hidden">
        {isRunning && !run.isCancelled && (
          <ActionForm small action={cancel} fields={{ id }} submit="Cancel" />
        )}
        {!isRunning && (note || failed > 0 || isUnfinished) && goOn}
        {state === "stopped" && done > failed && (
          <ActionForm small action={score} fields={{ id }} submit="Score what there is" />
        )}
        {isUnfinished && (
          <ActionForm
            small
            action={discard}
            fields={{ id }}
            submit="Discard"
            confirm={done ? `Delete the paid answers of ${setup.system} for good?` : undefined}
          />
        )}
      </div>
    </li>
  );
}
