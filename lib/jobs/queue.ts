import { setTimeout as sleep } from "node:timers/promises";
import { singleton } from "../runtime/singleton";
import { db, type Transaction } from "../store/client";
import type { Job, Prisma } from "../store/generated/client";
import { send } from "./engine";

/** Work that only a machine with nothing else to do takes up. */
export const IDLE_PRIORITY = -2;

/**
 * Work that mostly waits on outside services. It has places of its own, so it holds no scoring
 * place, and it is asked to pause when another account needs one.
 */
export const NETWORK_PRIORITY = -3;

interface Options {
  /** Whose turn it uses. The site's own jobs of one kind share a turn. */
  account?: string;
  /** Higher goes first. */
  priority?: number;
  /** The job is deleted with this scoring, and so stops. */
  scoringId?: string;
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
  { account = kind, priority = 0, scoringId }: Options = {},
): Promise<void> {
  const fresh = {
    kind,
    payload,
    account,
    priority,
    scoringId,
    status: "queued" as const,
    attempts: 0,
    lease: null,
    error: null,
    step: "",
    done: 0,
    total: 0,
  };
  const job = await tx.job.upsert({ where: { id }, create: { id, ...fresh }, update: fresh });
  const executeSql = async (text: string, values: unknown[]) => ({
    rows: await tx.$queryRawUnsafe<unknown[]>(text, ...values),
  });
  await send({ executeSql }, job);
}

/**
 * Set by a process that works on jobs, so that its own requests need not wait for the next poll.
 * `run` takes the job up if its turn has come, and says whether it ran here.
 */
export const localWorker = singleton<{ run?(id: string): Promise<boolean> }>(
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
    await new Promise<void>((wake) => {
      void sleep(200).then(wake);
      void localWorker.run?.(id).then((ran) => ran && wake());
    });
  }
}
