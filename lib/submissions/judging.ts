import type { DocumentInfo } from "../benchmarks/versions";
import { db } from "../db/client";
import { isUserError, UserError } from "../errors";
import { packJson, unpackJson } from "../formats/packing";
import type { JobContext } from "../jobs/handler";
import type { Judgement, JudgementCache, Question } from "../judge/types";
import { inSandbox, isExhausted } from "../sandbox/pool";
import type { BatchItem } from "../sandbox/score-batch";
import { loadPairs } from "./batches";

const cache: JudgementCache = {
  async get(keys) {
    const rows = await db().judgement.findMany({ where: { key: { in: keys } } });
    return new Map(rows.map(({ key, detail }) => [key, unpackJson<Judgement>(detail)]));
  },
  async set(key, judgement) {
    await db().judgement.createMany({ data: { key, detail: packJson(judgement) }, skipDuplicates: true });
  },
};

/** Asks the judge about a whole submission at once, so that the cap is checked before any call is made. */
export async function judgeSubmission(
  judge: string,
  uploadId: string,
  documents: DocumentInfo[],
  hidden: boolean,
  { step, signal }: JobContext,
) {
  const questions = new Map<string, Question[]>();
  const onProgress = step("Finding questions for the judge");
  for (const document of documents) {
    signal.throwIfAborted();
    // A document that exhausts a process here will do so when it is scored, and is dealt with then.
    const [own = []] = await inSandbox("askQuestions", { judge, items: await loadPairs(uploadId, [document]) }).catch(
      (error: unknown) => {
        if (!isExhausted(error)) throw error;
        return [];
      },
    );
    onProgress(questions.set(document.name, own).size, documents.length);
  }

  const { judgeQuestions } = await import("../judge/judge");
  const all = [...questions.values()].flat();
  // How many questions there are depends on the gold.
  const report = step("Asking the judge");
  await judgeQuestions(judge, all, cache, { signal, onProgress: hidden ? undefined : report }).catch(
    (error: unknown) => {
      throw hidden && isUserError(error)
        ? new UserError(error.code, "This submission needs more calls to the judge than the cap allows. None was made.")
        : error;
    },
  );
  // Read back, since another process may have stored its own verdict on the same question first.
  const judgements = await cache.get([...new Set(all.map(({ key }) => key))]);
  const judgedOf = (own: Question[]): BatchItem["judged"] =>
    own.map((question) => ({ question, judgement: judgements.get(question.key)! }));
  return new Map([...questions].map(([name, own]) => [name, judgedOf(own)]));
}
