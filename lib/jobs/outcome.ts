// The ways in which an attempt ends. Each changes the job and its message together, and does
// nothing if the job has been deleted or taken over.
import type pg from "pg";
import { inTransaction } from "../store/client";
import type { Job } from "../store/generated/client";
import { complete, fail, postpone, send, through } from "./engine";
import type { Taken } from "./take";

const OUTAGE_FACTOR = 10;
const MAX_ASKED_SECONDS = 3600;

function settle(
  { id, lease }: Taken,
  { status, error, attempts }: Pick<Job, "status" | "error" | "attempts">,
  tellEngine: (client: pg.ClientBase) => Promise<unknown>,
): Promise<void> {
  return inTransaction("BEGIN", async (client) => {
    const { rowCount } = await client.query(
      `UPDATE "Job" SET status = $3, error = $4, attempts = $5, lease = NULL WHERE id = $1 AND lease = $2`,
      [id, lease, status, error, attempts],
    );
    if (rowCount) await tellEngine(client);
  });
}

export function end(job: Taken, status: "done" | "failed", error: string | null): Promise<void> {
  return settle(job, { ...job, status, error }, (client) => complete(client, job.messageId));
}

/** An outside service is given longer to come back, and at least as long as it asks for. */
export function retry(
  job: Taken,
  error: string,
  outage?: { retryAfterSeconds?: number },
): Promise<void> {
  return settle(job, { ...job, status: "queued", error }, async (client) => {
    await fail(client, job.messageId);
    if (!outage) return;
    const asked = Math.min(outage.retryAfterSeconds ?? 0, MAX_ASKED_SECONDS);
    await postpone(client, job.messageId, OUTAGE_FACTOR, asked);
  });
}

/** The attempt is not counted, which takes a new message. */
export function handBack(job: Taken): Promise<void> {
  const queued = { ...job, status: "queued" as const, error: null, attempts: job.attempts - 1 };
  return settle(job, queued, async (client) => {
    await complete(client, job.messageId);
    await send(through(client), queued);
  });
}
