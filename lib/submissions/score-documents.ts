import pMap from "p-map";
import type { DocumentInfo } from "../benchmarks/versions";
import type { Failure } from "../formats/predictions/types";
import type { JobContext } from "../jobs/handler";
import { log } from "../runtime/log";
import type { RulebookName } from "../scoring";
import { writeChunks } from "../store/chunks";
import { db } from "../store/client";
import { scoresKey, traceKey } from "../store/keys";
import { isExhausted, scorerCount } from "../workers/pool";
import { inBatches, loadPairs } from "./batches";
import { judgeSubmission } from "./judging";
import { mayHaveOtherMachines, offerParts, splitIntoParts } from "./parts";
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
    const scoreAlone = (item: BatchItem) => scoreItems(rulebook, [item], signal, true);
    return (await pMap(items, scoreAlone, { concurrency: 1 })).flat();
  }
}

interface Work {
  scoringId: string;
  rulebook: RulebookName;
  judge: string | null;
  hidden: boolean;
  predictionKeys: Map<string, string>;
  documents: DocumentInfo[];
  /** Whether these are a part of a run, which is never split again. */
  isPart?: boolean;
}

/**
 * Scores documents and stores each batch's results as they come, so that another process can go on
 * from them.
 */
export async function scoreDocuments(work: Work, context: JobContext): Promise<void> {
  const { scoringId, rulebook, judge, hidden, predictionKeys, documents } = work;
  const judged = judge
    ? await judgeSubmission(judge, predictionKeys, documents, hidden, context)
    : undefined;
  const onProgress = context.step("Scoring");
  let done = 0;

  const batches = await inBatches(predictionKeys, documents);
  // Only now, so that the judge's cap has been checked for the whole run.
  const parts = work.isPart || !mayHaveOtherMachines() ? [] : splitIntoParts(batches);
  const isShared = work.isPart || parts.length > 0;

  async function scoreBatch(batch: DocumentInfo[]) {
    const pairs = await loadPairs(predictionKeys, batch);
    const items = batch.map(({ name, pages }, at) => ({
      ...pairs[at]!,
      pages,
      judged: judged?.get(name),
      // Scoring it without its verdicts would count each as a no.
      failure: judged && !judged.has(name) ? EXHAUSTED : undefined,
    }));
    const scored = await scoreItems(rulebook, items, context.signal);
    const positions = batch.map(({ position }) => position!);
    const traces = scored.map(({ trace }, at) => ({
      key: traceKey(scoringId, positions[at]!),
      chunks: trace,
    }));
    const scores = scored.flatMap(({ scores: chunks }, at) =>
      chunks ? { key: scoresKey(scoringId, positions[at]!), chunks } : [],
    );
    await writeChunks([...traces, ...scores], { scoringId });
    await db().result.createMany({
      data: scored.map(({ detail }, at) => ({ scoringId, position: positions[at]!, detail })),
      skipDuplicates: true,
    });
  }

  async function finishBatch(batch: DocumentInfo[]) {
    const where = { scoringId, position: { in: batch.map(({ position }) => position!) } };
    const isStored = isShared && (await db().result.count({ where })) === batch.length;
    if (!isStored) await scoreBatch(batch);
    done += batch.length;
    onProgress(done, documents.length);
  }

  if (parts.length) await offerParts(scoringId, context.account, parts);
  // One more than there are processes, so that none idles while the database answers.
  await pMap(work.isPart ? batches.toReversed() : batches, finishBatch, {
    concurrency: scorerCount() + 1,
  });
}
