import { pool } from "../store/client";
import { announce } from "./queue";
import { leaseSeconds } from "./run";

/** Announces again the jobs of dead processes, and those whose announcement was lost. */
export async function recoverJobs(): Promise<void> {
  const { rows } = await pool().query<{ id: string }>(
    `UPDATE "Job" SET status = 'queued', lease = NULL, "heartbeatAt" = now()
     WHERE status IN ('queued', 'running') AND "notBefore" <= now() AND "heartbeatAt" < now() - make_interval(secs => $1)
       AND (status = 'running' OR NOT EXISTS (SELECT FROM pgboss.job q WHERE q.state < 'active' AND q.data->>'id' = "Job".id))
     RETURNING id`,
    [leaseSeconds()],
  );
  for (const { id } of rows) await announce(id);
}
