import { SCORER_VERSION } from "../scoring";
import { db, type Transaction } from "../store/client";
import type { Prisma } from "../store/generated/client";
import { queueAgain, RESCORE_PRIORITY } from "./queue-scoring";
import { touchBoard } from "./versions";

/**
 * A failure that would cost a run its scores through no fault of its own, or take an entry off the
 * board, or a repeat out of its mean.
 */
export const HOLDS_BACK = {
  status: "failed",
  current: true,
  submission: { scorings: { some: { status: "scored", version: { status: "live" } } } },
  OR: [
    { ourFault: true },
    { submission: { onBoard: true } },
    { submission: { visibility: "public", repeatGroup: { not: "" } } },
  ],
} satisfies Prisma.ScoringWhereInput;

const UNFINISHED = {
  status: { in: ["queued", "scoring"] },
  current: true,
} satisfies Prisma.ScoringWhereInput;

/**
 * Makes a pending version the live one if every run has been scored against it. The caller holds
 * the benchmark's lock.
 */
export async function switchWhenReady(tx: Transaction, benchmarkId: string): Promise<void> {
  const ready = await tx.version.findFirst({
    where: {
      benchmarkId,
      status: "pending",
      // One that an earlier scorer began is about to be made again.
      scorer: SCORER_VERSION,
      scorings: { none: { OR: [UNFINISHED, HOLDS_BACK] } },
    },
    select: { id: true, rulebook: true },
  });
  if (!ready) return;
  await tx.version.updateMany({
    where: { benchmarkId, status: "live" },
    data: { status: "retired" },
  });
  await tx.version.updateMany({ where: { id: ready.id }, data: { status: "live" } });
  await tx.benchmark.update({ where: { id: benchmarkId }, data: { rulebook: ready.rulebook } });
}

/**
 * Queues again the scorings whose failure holds a benchmark's next version back. Returns how many.
 */
export function retryHeldBack(benchmarkId: string): Promise<number> {
  return db().$transaction(async (tx) => {
    await touchBoard(tx, benchmarkId);
    const failed = await tx.scoring.findMany({
      where: { ...HOLDS_BACK, version: { benchmarkId, status: "pending" } },
      select: { submissionId: true, versionId: true },
    });
    for (const { submissionId, versionId } of failed)
      await queueAgain(tx, submissionId, versionId, { priority: RESCORE_PRIORITY });
    return failed.length;
  });
}
