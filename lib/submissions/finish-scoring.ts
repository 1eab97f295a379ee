import { switchWhenReady } from "../benchmarks/switch-version";
import { touchBoard } from "../benchmarks/versions";
import { isUserError } from "../errors";
import { db, type Transaction } from "../store/client";
import type { Benchmark, Prisma } from "../store/generated/client";
import { withdrawParts } from "./parts";
import { liveScoringOf, publishScored } from "./publish";
import { groupOf, withRepeats } from "./repeats";

async function publishIfAsked(
  tx: Transaction,
  submissionId: string,
  benchmark: Benchmark,
  scoringId: string,
) {
  const submission = await tx.submission.findUniqueOrThrow({ where: { id: submissionId } });
  if (!submission.publishOnceDone) return;
  await publishScored(tx, submission, benchmark, scoringId).catch(async (error: unknown) => {
    if (!isUserError(error)) throw error;
    await tx.submission.updateMany({
      where: { ...withRepeats(submission), publishOnceDone: true },
      data: { publishOnceDone: false, publishNote: error.message },
    });
  });
}

/** A run that failed has no score to count, so its repeats need wait for it no longer. */
async function publishRepeatsOf(tx: Transaction, submissionId: string, benchmark: Benchmark) {
  const failed = await tx.submission.findUniqueOrThrow({ where: { id: submissionId } });
  for (const { id } of await groupOf(tx, failed, { publishOnceDone: true })) {
    const scoring = await liveScoringOf(tx, id);
    if (scoring?.status === "scored") return publishIfAsked(tx, id, benchmark, scoring.id);
  }
}

/**
 * Ends a scoring, and does what waited on it: publishing, a refund, the board's switch to a new
 * version.
 */
export async function finishScoring(
  id: string,
  outcome: Prisma.ScoringUpdateManyMutationInput,
): Promise<void> {
  const scoring = await db().scoring.findUnique({
    where: { id },
    select: { submissionId: true, versionId: true, version: { select: { benchmarkId: true } } },
  });
  if (!scoring) return;
  const { submissionId, versionId, version } = scoring;
  await withdrawParts(id);
  const isScored = outcome.status === "scored";
  await db().$transaction(async (tx) => {
    const benchmark = await touchBoard(tx, version.benchmarkId);
    const { count } = await tx.scoring.updateMany({
      where: { id, status: { in: ["queued", "scoring"] } },
      data: { ...outcome, current: isScored || undefined },
    });
    if (!count) return;
    // A rescoring takes the earlier one's place only now, so the entry never leaves the board.
    if (isScored)
      await tx.scoring.updateMany({
        where: { submissionId, versionId, id: { not: id } },
        data: { current: false },
      });
    await switchWhenReady(tx, benchmark.id);
    if (isScored) return publishIfAsked(tx, submissionId, benchmark, id);
    await publishRepeatsOf(tx, submissionId, benchmark);
    const hasHope = await tx.scoring.count({ where: { submissionId, status: { not: "failed" } } });
    if (outcome.ourFault && !hasHope) await tx.attempt.deleteMany({ where: { submissionId } });
  });
}
