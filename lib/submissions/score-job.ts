import pMap from "p-map";
import { switchWhenReady } from "../benchmarks/add-version";
import { scoredDocumentsOf, touchBoard, type DocumentInfo } from "../benchmarks/versions";
import { isUserError } from "../errors";
import type { Failure } from "../formats/predictions/types";
import type { Handler } from "../jobs/handler";
import { isJudgeUnavailable } from "../judge/types";
import { log } from "../log";
import { SCORER_VERSION, type RulebookName } from "../scoring";
import { writeChunks } from "../store/chunks";
import { db } from "../store/client";
import { packFigures } from "../store/figures";
import type { Prisma } from "../store/generated/client";
import { traceKey } from "../store/keys";
import { isExhausted, scorerCount } from "../workers/pool";
import { inBatches, loadPairs } from "./batches";
import { judgeSubmission } from "./judging";
import { publishScored } from "./publish";
import { readResults } from "./results";
import { runTask } from "./run-task";
import type { BatchItem } from "./tasks/score-batch";

const EXHAUSTED: Failure = {
  status: "failed",
  cause: "resource limit",
  message: "Scoring this document took more memory or time than the limits allow.",
};

/**
 * If a batch exhausts its process, each document is tried alone, so that a poisonous one costs only
 * itself.
 */
async function scoreItems(
  rulebook: RulebookName,
  items: BatchItem[],
  signal: AbortSignal,
  alone = false,
): ReturnType<typeof runTask<"scoreBatch">> {
  try {
    signal.throwIfAborted();
    return await runTask("scoreBatch", { rulebook, items });
  } catch (error) {
    if (signal.aborted || !isExhausted(error)) throw error;
    log.warn({ documents: items.length }, "a scoring process ran out of memory or time");
    if (alone)
      return runTask("scoreBatch", {
        rulebook,
        items: [{ ...items[0]!, judged: [], failure: EXHAUSTED }],
      });
    return (
      await pMap(items, (item) => scoreItems(rulebook, [item], signal, true), { concurrency: 1 })
    ).flat();
  }
}

/**
 * Ends a scoring, and does what waited on it: publishing, a refund, the board's switch to a new
 * version.
 */
async function finish(
  id: string,
  outcome: Prisma.ScoringUpdateManyMutationInput,
  refund = false,
): Promise<void> {
  const scoring = await db().scoring.findUnique({
    where: { id },
    select: { submissionId: true, version: { select: { benchmarkId: true } } },
  });
  if (!scoring) return;
  const { submissionId, version } = scoring;
  await db().$transaction(async (tx) => {
    const benchmark = await touchBoard(tx, version.benchmarkId);
    const { count } = await tx.scoring.updateMany({
      where: { id, status: { in: ["queued", "scoring"] } },
      data: outcome,
    });
    if (!count) return;
    await switchWhenReady(tx, benchmark.id);
    if (refund && !(await tx.scoring.count({ where: { submissionId, status: { not: "failed" } } })))
      await tx.attempt.deleteMany({ where: { submissionId } });
    const submission = await tx.submission.findUniqueOrThrow({ where: { id: submissionId } });
    if (!submission.publishOnceDone || outcome.status !== "scored") return;
    await publishScored(tx, submission, benchmark, id).catch(async (error: unknown) => {
      if (!isUserError(error)) throw error;
      await tx.submission.update({
        where: { id: submissionId },
        data: { publishOnceDone: false, publishNote: error.message },
      });
    });
  });
}

/**
 * Scores a submission against a version. Results are stored as they come, so another process can go
 * on from them.
 */
export const scoreJob: Handler<{ id: string }> = {
  async run({ id }, context) {
    const scoring = await db().scoring.findFirst({
      where: { id, status: { in: ["queued", "scoring"] } },
      select: {
        version: { omit: { changes: true } },
        submission: { select: { uploadId: true, benchmark: true } },
        results: { select: { position: true } },
      },
    });
    if (!scoring) return;
    const { version, submission, results } = scoring;
    if (version.status === "skipped")
      return finish(id, { status: "failed", error: "A newer version replaced this one." });
    if (Number(version.scorer) > Number(SCORER_VERSION))
      throw new Error("This process has an older scorer than the version needs.");
    if (version.scorer !== SCORER_VERSION)
      return finish(id, {
        status: "failed",
        error: "The scorer has been upgraded. This is being scored again for the next version.",
      });
    await db().scoring.updateMany({ where: { id, status: "queued" }, data: { status: "scoring" } });

    const documents = await scoredDocumentsOf(version);
    const done = new Set(results.map(({ position }) => position));
    const waiting = documents.filter(({ position }) => !done.has(position!));
    const judged = version.judge
      ? await judgeSubmission(
          version.judge,
          submission.uploadId,
          waiting,
          submission.benchmark.hidden,
          context,
        )
      : undefined;

    const onProgress = context.step("Scoring");
    async function scoreBatch(batch: DocumentInfo[]) {
      const pairs = await loadPairs(submission.uploadId, batch);
      const items = pairs.map((pair, at) => ({
        ...pair,
        pages: batch[at]!.pages,
        judged: judged?.get(batch[at]!.name),
        // Scoring it without its verdicts would count each as a no.
        failure: judged && !judged.has(batch[at]!.name) ? EXHAUSTED : undefined,
      }));
      const scored = (
        await scoreItems(version.rulebook as RulebookName, items, context.signal)
      ).map((each, at) => ({
        ...each,
        position: batch[at]!.position!,
      }));
      await writeChunks(
        scored.map(({ position, trace }) => ({ key: traceKey(id, position), chunks: trace })),
        { scoringId: id },
      );
      await db().result.createMany({
        data: scored.map(({ position, valueF1, detail }) => ({
          scoringId: id,
          position,
          valueF1,
          detail,
        })),
        skipDuplicates: true,
      });
      for (const { position } of scored) done.add(position);
      onProgress(done.size, documents.length);
    }
    // One more than there are processes, so that none idles while the database answers.
    await pMap(await inBatches(submission.uploadId, waiting), scoreBatch, {
      concurrency: scorerCount() + 1,
    });
    await finish(id, { status: "scored", figures: packFigures(await readResults(id)) });
  },

  outage: (error) =>
    isJudgeUnavailable(error)
      ? {
          reason: `The judge could not be reached: ${error.message}`,
          retryAfterSeconds: error.retryAfterSeconds,
        }
      : undefined,

  failed: ({ id }, error, ours) => finish(id, { status: "failed", error }, ours),
};
