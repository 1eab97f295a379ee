import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import PgBoss from "pg-boss";
import { log } from "../log";
import { releaseSingleton, singleton } from "../singleton";
import { db, inTransaction, pool, type Transaction } from "../store/client";
import type { Job, Prisma } from "../store/generated/client";

export const QUEUE = "work";

const SET_UP_LOCK = 72707370;

export const boss = () =>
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
  await setUp((client) =>
    new PgBoss({ db: { executeSql: (text, values) => client.query(text, values) } }).createQueue(
      QUEUE,
    ),
  );
  await boss().start();
}

export async function closeQueue(): Promise<void> {
  await releaseSingleton<PgBoss>("queue")?.stop({ graceful: false });
}

/** Tells the workers of a job. Saying it twice is harmless: only one can take the job's lease. */
export async function announce(
  id: string,
  tx: Transaction = db(),
  options: PgBoss.SendOptions = {},
): Promise<void> {
  const executeSql = async (text: string, values: unknown[]) => ({
    rows: await tx.$queryRawUnsafe<unknown[]>(text, ...values),
  });
  await boss().send(
    QUEUE,
    { id },
    { ...options, retryLimit: 0, expireInHours: 23, db: { executeSql } },
  );
}

/**
 * Writes a job in the caller's transaction, so that it exists exactly when the thing that it is for
 * does.
 */
export async function enqueue(
  tx: Transaction,
  id: string,
  kind: string,
  payload: Prisma.InputJsonObject,
  priority = 0,
): Promise<void> {
  const fresh = {
    kind,
    payload,
    status: "queued" as const,
    attempts: 0,
    lease: null,
    error: null,
    step: "",
    done: 0,
    total: 0,
    heartbeatAt: new Date(),
    notBefore: new Date(0),
  };
  await tx.job.upsert({ where: { id }, create: { id, ...fresh }, update: fresh });
  await announce(id, tx, { priority });
}

/**
 * Set by a process that works on jobs, so that its own requests need not wait for the next poll.
 */
export const localWorker = singleton<{ run?(id: string): Promise<void> }>(
  "local worker",
  () => ({}),
);

export function startNow(id: string): void {
  void localWorker.run?.(id);
}

export const hasEnded = (job: Pick<Job, "status"> | null) =>
  !job || job.status === "done" || job.status === "failed";

/**
 * Runs a job here if there is room, and waits until it has ended, wherever it runs, or until the
 * time is up.
 */
export async function awaitJob(
  id: string,
  { seconds = Infinity, onProgress }: { seconds?: number; onProgress?(job: Job): void } = {},
): Promise<Job | null> {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const job = await db().job.findUnique({ where: { id } });
    if (!job || hasEnded(job) || Date.now() >= deadline) return job;
    onProgress?.(job);
    const pause = sleep(200);
    const ready = job.status === "queued" && job.notBefore <= new Date();
    await Promise.race([
      pause,
      ...(ready && localWorker.run ? [localWorker.run(id).then(() => sleep(20))] : []),
    ]);
  }
}
