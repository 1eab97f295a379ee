import { setMaxListeners } from "node:events";
import { isUserError, messageOf } from "../errors";
import { toStorable } from "../formats/parsing/text";
import { log } from "../runtime/log";
import { numberSetting } from "../runtime/settings";
import { pool } from "../store/client";
import type { Job } from "../store/generated/client";
import { onBehalfOf } from "../workers/caller";
import { maxAttempts } from "./engine";
import type { Handlers, JobContext } from "./handler";
import { end, handBack, retry } from "./outcome";
import type { Taken } from "./take";

const HEARTBEAT_MS = 500;
/** A job whose heartbeat is older than this belongs to a dead process. */
export const leaseSeconds = () => numberSetting("EXTRACTBENCH_LEASE_SECONDS", 15);
/** How long requests and jobs under way may go on once the process is told to stop. */
export const graceSeconds = () => numberSetting("EXTRACTBENCH_GRACE_SECONDS", 10);

/** Reports progress, and notices when the job has been deleted or taken over. */
function keepAlive(
  { id, lease, account }: Job,
  stopping: AbortSignal,
  pause: AbortSignal,
): JobContext & { end(): void } {
  const lost = new AbortController();
  let progress = { step: "", done: 0, total: 0 };
  let beating = false;
  const timer = setInterval(async () => {
    if (beating) return;
    beating = true;
    const result = await pool()
      .query(
        `UPDATE "Job" SET "heartbeatAt" = now(), step = $3, done = $4, total = $5 WHERE id = $1 AND lease = $2`,
        [id, lease, progress.step, progress.done, progress.total],
      )
      .catch(() => undefined);
    if (result?.rowCount === 0) lost.abort();
    beating = false;
  }, HEARTBEAT_MS);
  const signal = AbortSignal.any([lost.signal, stopping]);
  setMaxListeners(0, signal);
  return {
    id,
    account,
    signal,
    pause,
    step(step) {
      progress = { step, done: 0, total: 0 };
      return (done, total) => (progress = { step, done, total });
    },
    end() {
      clearInterval(timer);
      // A handler that has failed may have left tasks running.
      lost.abort();
    },
  };
}

/**
 * Rejects when the signal aborts, so that a handler in the middle of a long step cannot keep its
 * job from being handed back.
 */
function unlessAborted(work: Promise<void>, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

async function attempt(job: Taken, handlers: Handlers, context: JobContext): Promise<void> {
  const { id, kind, account, attempts } = job;
  const { signal } = context;
  const handler = handlers[kind];
  const fail = async (reason: string, ours: boolean) => {
    log.warn({ job: id, kind, reason }, "job failed");
    await handler?.failed?.(job.payload as never, reason, ours);
    await end(job, "failed", reason);
  };
  if (attempts > maxAttempts())
    return fail(
      `The server was interrupted ${attempts - 1} times while working on this. Please try again.`,
      true,
    );
  try {
    if (!handler) throw new Error("This process does not know the kind of job.");
    const work = onBehalfOf({ account, signal }, () => handler.run(job.payload as never, context));
    await unlessAborted(work, signal);
    if (context.pause.aborted) return await handBack(job);
    await end(job, "done", null);
    log.info({ job: id, kind, attempts }, "job done");
  } catch (error) {
    if (signal.aborted) return handBack(job);
    if (isUserError(error)) return fail(toStorable(error.message), false);
    log.error({ err: error, job: id, kind, attempts }, "job attempt failed");
    const outage = handler?.outage?.(error);
    const reason = toStorable(
      outage?.reason ?? `Something went wrong on our side (job ${id}). Please try again.`,
    );
    await (job.isLastAttempt ? fail(reason, true) : retry(job, reason, outage));
  }
}

/** If even recording the outcome fails, the lease lapses and the job is taken up again. */
export async function runJob(
  job: Taken,
  handlers: Handlers,
  stopping: AbortSignal,
  pause: AbortSignal,
): Promise<void> {
  const context = keepAlive(job, stopping, pause);
  try {
    await attempt(job, handlers, context);
  } catch (error) {
    log.error({ err: messageOf(error), job: job.id }, "job abandoned");
  } finally {
    context.end();
  }
}
