import type { DocumentInfo } from "../benchmarks/versions";
import { isUserError, UserError } from "../errors";
import type { JobContext } from "../jobs/handler";
import {
  isJudgeUnavailable,
  JudgeUnavailable,
  type JudgementCache,
  type Question,
} from "../judge/types";
import { log } from "../runtime/log";
import { db } from "../store/client";
import { judgementFormat } from "../store/formats";
import { isExhausted } from "../workers/pool";
import { loadPairs } from "./batches";
import { runTask } from "./run-task";

const cache: JudgementCache = {
  async get(keys) {
    const rows = await db().judgement.findMany({ where: { key: { in: keys } } });
    return new Map(rows.map(({ key, detail }) => [key, judgementFormat.unpack(detail)]));
  },
  async set(key, judgement) {
    await db().judgement.createMany({
      data: { key, detail: judgementFormat.pack(judgement) },
      skipDuplicates: true,
    });
  },
};

/** What the judge's side says may quote the gold, or count it. */
function withoutGold(error: unknown): unknown {
  if (isJudgeUnavailable(error)) {
    log.warn({ err: error.message }, "the judge is unavailable");
    return new JudgeUnavailable("the site's log has the cause.", error.retryAfterSeconds);
  }
  return isUserError(error) && error.code === "too_large"
    ? new UserError(
        error.code,
        "This submission needs more calls to the judge than the cap allows. None was made.",
      )
    : error;
}

/**
 * Asks the judge about a whole submission at once, so that the cap is checked before any call is
 * made. A document whose questions could not be found within the limits is left out of the answer.
 */
export async function judgeSubmission(
  judge: string,
  predictionKeys: Map<string, string>,
  documents: DocumentInfo[],
  hidden: boolean,
  { step, signal }: JobContext,
) {
  const questions = new Map<string, Question[]>();
  const onProgress = step("Finding questions for the judge");
  for (const [at, document] of documents.entries()) {
    const [pair] = await loadPairs(predictionKeys, [document]);
    const ask = () => {
      signal.throwIfAborted();
      return runTask("askQuestions", { judge, ...pair! }).catch((error: unknown) => {
        if (!isExhausted(error)) throw error;
      });
    };
    // Twice, as in scoring, because a process can be killed for another's use of memory.
    const own = (await ask()) ?? (await ask());
    if (own) questions.set(document.name, own);
    onProgress(at + 1, documents.length);
  }

  const { judgeRun } = await import("../judge/judge-run");
  // How many questions there are depends on the gold.
  const report = step("Asking the judge");
  const options = { signal, onProgress: hidden ? undefined : report };
  return judgeRun(judge, questions, cache, options).catch((error: unknown) => {
    throw hidden ? withoutGold(error) : error;
  });
}
