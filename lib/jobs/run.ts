import { isUserError, messageOf } from "../errors";
import { toStorable } from "../formats/text";
import { log } from "../log";
import { numberSetting } from "../settings";
import { db, newId, pool } from "../store/client";
import type { Job } from "../store/generated/client";
import type { Handlers, JobContext } from "./handler";
import { announce } from "./queue";

const HEARTBEAT_MS = 500;
/** A job whose heartbeat is older than this belongs to a dead process. */
export const leaseSeconds = () => numberSetting("EXTRACTBENCH_LEASE_SECONDS", 15);
/** How long requests and jobs under way may go on once the process is told to stop. */
export const graceSeconds = () => numberSetting("EXTRACTBENCH_GRACE_SECONDS", 10);
const maxAttempts = () => numberSetting("EXTRACTBENCH_JOB_ATTEMPTS", 8);

/** All times are the database's, so that machines need not agree on the clock. */
async function claim(id: string): Promise<Job | undefined> {
  const { rows } = await pool().query<Job>(
    `UPDATE "Job" SET status = 'running', lease = $2, attempts = attempts + 1, "heartbeatAt" = now()
     WHERE id = $1 AND (status = 'queued' AND "notBefore" <= now() OR status = 'running' AND "heartbeatAt" < now() - make_interval(secs => $3))
     RETURNING *`,
    [id, newId(), leaseSeconds()],
  );
  return rows[0];
}

function keepAlive({ id, lease }: Job, stopping: AbortSignal): JobContext & { end(): void } {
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
  return {
    id,
    signal: AbortSignal.any([lost.signal, stopping]),
    step(step) {
      progress = { step, done: 0, total: 0 };
      return (done, total) => (progress = { step, done, total });
    },
    end: () => clearInterval(timer),
  };
}

async function retry(
  { id, lease, attempts }: Job,
  seconds: number,
  reason: string | null,
): Promise<void> {
  await pool().query(
    `UPDATE "Job" SET status = 'queued', lease = NULL, attempts = $3, error = $4, "heartbeatAt" = now(), "notBefore" = now() + make_interval(secs => $5)
     WHERE id = $1 AND lease = $2`,
    [id, lease, reason ? attempts : attempts - 1, reason, seconds],
  );
  await announce(id, db(), { startAfter: Math.ceil(seconds) });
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

async function attempt(
  job: Job,
  handlers: Handlers,
  context: JobContext,
  stopping: AbortSignal,
): Promise<void> {
  const { id, lease, kind, attempts } = job;
  const handler = handlers[kind]!;
  const end = (status: "done" | "failed", error: string | null) =>
    db().job.updateMany({ where: { id, lease }, data: { status, error } });
  const fail = async (reason: string, ours: boolean) => {
    log.warn({ job: id, kind, reason }, "job failed");
    await handler.failed?.(job.payload as never, reason, ours);
    await end("failed", reason);
  };
  if (attempts > maxAttempts())
    return fail(
      `The server was interrupted ${attempts - 1} times while working on this. Please try again.`,
      true,
    );
  try {
    await unlessAborted(handler.run(job.payload as never, context), stopping);
    await end("done", null);
    log.info({ job: id, kind, attempts }, "job done");
  } catch (error) {
    if (context.signal.aborted) return retry(job, 0, null);
    if (isUserError(error)) return fail(toStorable(error.message), false);
    log.error({ err: error, job: id, kind, attempts }, "job attempt failed");
    const outage = handler.outage?.(error);
    const reason = toStorable(
      outage?.reason ?? `Something went wrong on our side (job ${id}). Please try again.`,
    );
    if (attempts >= maxAttempts()) return fail(reason, true);
    const backoff = numberSetting("EXTRACTBENCH_RETRY_SECONDS", 1) * 2 ** (attempts - 1);
    const asked = Math.min(outage?.retryAfterSeconds ?? 0, 3600);
    await retry(job, outage ? Math.max(10 * backoff, asked) : backoff, reason);
  }
}

/**
 * Runs a job if nobody else has it. If even recording the outcome fails, the lease lapses and the
 * job is taken up again.
 */
export async function runJob(id: string, handlers: Handlers, stopping: AbortSignal): Promise<void> {
  let context: ReturnType<typeof keepAlive> | undefined;
  try {
    const job = await claim(id);
    if (!job) return;
    context = keepAlive(job, stopping);
    await attempt(job, handlers, context, stopping);
  } catch (error) {
    log.error({ err: messageOf(error), job: id }, "job abandoned");
  } finally {
    context?.end();
  }
}
