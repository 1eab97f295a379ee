// pg-boss holds one message for each open job, from when it is queued until it ends. It orders
// them, hands each to one process, counts retries and backs off. It only polls and locks rows, so
// it works through the embedded database's bridge and through PgBouncer.
import type pg from "pg";
import PgBoss from "pg-boss";
import { log } from "../runtime/log";
import { numberSetting } from "../runtime/settings";
import { releaseSingleton, singleton } from "../runtime/singleton";
import { inTransaction, pool } from "../store/client";
import type { Job } from "../store/generated/client";

const QUEUE = "work";
const SET_UP_LOCK = 72707370;

/** A message's priority is its job's times this, less its place in its account's line. */
const PLACES = 1_000_000;
const AHEAD_OF_ALL = 1000 * PLACES;

export const maxAttempts = () => numberSetting("EXTRACTBENCH_JOB_ATTEMPTS", 8);

/** pg-boss counts in whole seconds. */
const retrySeconds = () => Math.round(numberSetting("EXTRACTBENCH_RETRY_SECONDS", 1));

export type Message = PgBoss.JobWithMetadata<{ id: string }>;

export const through = (client: Pick<pg.ClientBase, "query">): PgBoss.Db => ({
  executeSql: (text, values) => client.query(text, values),
});

const boss = () =>
  singleton("queue", () =>
    new PgBoss({
      db: { executeSql: (text, values) => pool().query(text, values) },
      schedule: false,
      archiveCompletedAfterSeconds: 3600,
      deleteAfterHours: 1,
    }).on("error", (error) => log.warn({ err: error.message }, "the queue could not be reached")),
  );

/**
 * One process at a time, because pg-boss's own lock does not stop two from both making its tables.
 * On one connection and under a transaction's lock, which is the only kind that a pooler keeps.
 */
function setUp(step: (client: pg.ClientBase) => Promise<void>): Promise<void> {
  return inTransaction("BEGIN", async (client) => {
    await client.query(`SELECT pg_advisory_xact_lock(${SET_UP_LOCK})`);
    await step(client);
  });
}

export async function openQueue(): Promise<void> {
  // A step of its own, since these plans end with a COMMIT that gives the lock up.
  await setUp(async (client) => {
    const found = await client.query("SELECT FROM pg_tables WHERE schemaname = 'pgboss'");
    if (!found.rowCount) await client.query(PgBoss.getConstructionPlans());
  });
  await setUp((client) => new PgBoss({ db: through(client) }).createQueue(QUEUE));
  await boss().start();
}

export async function closeQueue(): Promise<void> {
  await releaseSingleton<PgBoss>("queue")?.stop({ graceful: false });
}

/**
 * Gives a job a new message, with the attempts that it has left. Accounts take turns: an account's
 * third job goes behind every other account's second.
 */
export async function send(
  db: PgBoss.Db,
  { id, account, priority, attempts }: Pick<Job, "id" | "account" | "priority" | "attempts">,
): Promise<void> {
  const { rows } = await db.executeSql(
    `SELECT count(*)::int AS place FROM "Job" WHERE status IN ('queued', 'running')
     AND account = $1 AND priority >= $2 AND id <> $3 AND "messageId" IS NOT NULL`,
    [account, priority, id],
  );
  const messageId = await boss().send(
    QUEUE,
    { id },
    {
      priority: priority * PLACES - (rows[0] as { place: number }).place,
      retryLimit: Math.max(0, maxAttempts() - attempts - 1),
      retryDelay: retrySeconds(),
      retryBackoff: retrySeconds() > 0,
      // The longest that it allows. A dead process is found by its heartbeat, in seconds.
      expireInHours: 23,
      db,
    },
  );
  await db.executeSql(`UPDATE "Job" SET "messageId" = $2::uuid WHERE id = $1`, [id, messageId]);
}

export async function fetchNext(client: pg.ClientBase): Promise<Message | undefined> {
  const options = { includeMetadata: true, db: through(client) } as const;
  const [message] = await boss().fetch<Message["data"]>(QUEUE, options);
  return message;
}

/**
 * pg-boss cannot fetch by id, so the message is put first for the length of the caller's
 * transaction, where no other process sees it.
 */
export async function fetchOne(client: pg.ClientBase, id: string): Promise<Message | undefined> {
  const raise = `UPDATE pgboss.job SET priority = priority + $2 WHERE name = '${QUEUE}' AND id = $1`;
  const isReady = "state < 'active' AND start_after < now()";
  const raised = await client.query(`${raise} AND ${isReady}`, [id, AHEAD_OF_ALL]);
  if (!raised.rowCount) return undefined;
  const message = await fetchNext(client);
  await client.query(raise, [id, -AHEAD_OF_ALL]);
  return message;
}

export const complete = (client: pg.ClientBase, id: string) =>
  boss().complete(QUEUE, id, {}, { db: through(client) });

/** pg-boss hands it out again after a back-off, if it has retries left. */
export const fail = (client: pg.ClientBase, id: string) =>
  boss().fail(QUEUE, id, {}, { db: through(client) });

/** Stretches the back-off of a message that has just failed. pg-boss has one for all causes. */
export const postpone = (client: pg.ClientBase, id: string, factor: number, atLeast: number) =>
  client.query(
    `UPDATE pgboss.job SET start_after = now() + greatest($2 * (start_after - now()), make_interval(secs => $3))
     WHERE name = '${QUEUE}' AND id = $1`,
    [id, factor, atLeast],
  );

export const discard = (client: pg.ClientBase, ids: string[]) =>
  boss().deleteJob(QUEUE, ids, { db: through(client) });
