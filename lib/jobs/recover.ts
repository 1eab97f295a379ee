import type pg from "pg";
import { inTransaction } from "../store/client";
import type { Job } from "../store/generated/client";
import { discard, fail, send, through } from "./engine";
import { leaseSeconds } from "./run";

/** A dead process's attempt has failed like any other. */
async function failAbandoned(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query<Pick<Job, "messageId">>(
    `UPDATE "Job" SET status = 'queued', lease = NULL WHERE id IN (
       SELECT id FROM "Job" WHERE status = 'running' AND "heartbeatAt" < now() - make_interval(secs => $1) FOR UPDATE SKIP LOCKED)
     RETURNING "messageId"`,
    [leaseSeconds()],
  );
  for (const { messageId } of rows) if (messageId) await fail(client, messageId);
}

/**
 * A backup holds no messages. And a job whose last attempt was abandoned must be taken once more,
 * for its handler to hear of that.
 */
async function sendMissing(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query<Job>(
    `SELECT * FROM "Job" j WHERE status = 'queued'
     AND NOT EXISTS (SELECT FROM pgboss.job m WHERE m.id = j."messageId" AND m.state <= 'active')
     ORDER BY "createdAt" FOR UPDATE SKIP LOCKED`,
  );
  for (const job of rows) await send(through(client), job);
}

async function discardUnwanted(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query<{ id: string }>(
    `SELECT id FROM pgboss.job m WHERE state <= 'active'
     AND NOT EXISTS (SELECT FROM "Job" j WHERE j."messageId" = m.id AND j.status IN ('queued', 'running'))
     FOR UPDATE SKIP LOCKED`,
  );
  const ids = rows.map(({ id }) => id);
  if (ids.length) await discard(client, ids);
}

/** Sees to it that each open job has one message, and that no dead process holds it. */
export function recoverJobs(): Promise<void> {
  return inTransaction("BEGIN", async (client) => {
    await failAbandoned(client);
    await sendMissing(client);
    await discardUnwanted(client);
  });
}
