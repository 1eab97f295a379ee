import { inTransaction, newId, pool } from "../store/client";
import type { Job } from "../store/generated/client";
import { complete, fetchNext, fetchOne } from "./engine";
import { NETWORK_PRIORITY } from "./queue";

export interface Taken extends Job {
  messageId: string;
  isLastAttempt: boolean;
}

export interface Ready {
  messageId: string;
  priority: number;
  /** Whether its account has such a job running, on any machine. */
  isServed: boolean;
}

const READY = `FROM "Job" j JOIN pgboss.job m ON m.id = j."messageId"
  WHERE j.status = 'queued' AND m.state < 'active' AND m.start_after <= now()`;

/** Each account's next job, those that have waited longest first. */
export async function readyJobs(isNetwork = false): Promise<Ready[]> {
  const ofKind = `j.priority ${isNetwork ? "=" : "<>"} ${NETWORK_PRIORITY}`;
  const { rows } = await pool().query<Ready>(
    `SELECT "messageId", priority,
       account IN (SELECT account FROM "Job" j WHERE status = 'running' AND ${ofKind}) AS "isServed"
     FROM (SELECT DISTINCT ON (j.account) j."messageId", j.priority, j.account, m.created_on ${READY} AND ${ofKind}
           ORDER BY j.account, j.priority DESC, m.created_on) firsts
     ORDER BY priority DESC, created_on`,
  );
  return rows;
}

export async function readyMessageOf(id: string): Promise<string | undefined> {
  const { rows } = await pool().query<{ id: string }>(`SELECT m.id ${READY} AND j.id = $1`, [id]);
  return rows[0]?.id;
}

/**
 * Takes the queue's next job, or the one with the given message. The job's row says so in the same
 * transaction. All times are the database's, so that machines need not agree on the clock.
 */
export async function take(messageId?: string): Promise<Taken | undefined> {
  let taken: Taken | undefined;
  await inTransaction("BEGIN", async (client) => {
    while (!taken) {
      const message = await (messageId ? fetchOne(client, messageId) : fetchNext(client));
      if (!message) return;
      const { rows } = await client.query<Taken>(
        `UPDATE "Job" SET status = 'running', lease = $3, attempts = attempts + 1, "heartbeatAt" = now()
         WHERE id = $1 AND "messageId" = $2 AND status IN ('queued', 'running') RETURNING *`,
        [message.data.id, message.id, newId()],
      );
      const [job] = rows;
      if (job) taken = { ...job, isLastAttempt: message.retryCount >= message.retryLimit };
      // Its job has been deleted, or queued anew.
      else await complete(client, message.id);
    }
  });
  return taken;
}
