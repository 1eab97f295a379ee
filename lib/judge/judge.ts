import { setMaxListeners } from "node:events";
import { count, plural } from "../display";
import { messageOf, UserError } from "../errors";
import { readModelName } from "../extractors/models/name";
import { numberSetting } from "../runtime/settings";
import { Transient } from "../sources/retry";
import { JudgeUnavailable, type Judgement, type JudgementCache, type Question } from "./types";

const CAP_SETTING = "EXTRACTBENCH_JUDGE_MAX_CALLS";
const CALLS_AT_ONCE = 4;

export interface JudgeOptions {
  /** Once aborted, no call starts, and its reason is thrown when those under way are cached. */
  signal?: AbortSignal;
  /** Counts only the questions that were not cached. */
  onProgress?(done: number, total: number): void;
  onNotice?(message: string): void;
}

function unavailable(judgeName: string, error: unknown): JudgeUnavailable {
  const waitMs = error instanceof Transient ? error.waitMs : undefined;
  const message = `The judge ${judgeName} is unavailable: ${messageOf(error)}`;
  return new JudgeUnavailable(message, waitMs === undefined ? undefined : Math.ceil(waitMs / 1000));
}

/**
 * A judgement for every question, by key. Pass all of a submission's questions at once, so that the
 * cap is checked before any call. Each is cached as it comes, so a second attempt pays only for the
 * rest.
 */
export async function judgeQuestions(
  judgeName: string,
  questions: Question[],
  cache: JudgementCache,
  { signal, onProgress, onNotice }: JudgeOptions = {},
): Promise<Map<string, Judgement>> {
  readModelName(judgeName);
  const distinct = new Map(questions.map((question) => [question.key, question]));
  const judgements = new Map(distinct.size ? await cache.get([...distinct.keys()]) : []);
  const open = [...distinct.values()].filter(({ key }) => !judgements.has(key));
  if (!open.length) return judgements;
  const maxCalls = numberSetting(CAP_SETTING, 2000);
  if (open.length > maxCalls) {
    throw new UserError(
      "too_large",
      `These predictions need ${plural(open.length, "call")} to the judge, past the limit of ${count(maxCalls)} (${CAP_SETTING}). None was made.`,
    );
  }

  const asUnavailable = (error: unknown) => Promise.reject(unavailable(judgeName, error));
  const { modelJudge } = await import("./model-judge");
  const judge = await modelJudge(judgeName, onNotice).catch(asUnavailable);
  const fault = new AbortController();
  const halt = AbortSignal.any(signal ? [signal, fault.signal] : [fault.signal]);
  setMaxListeners(0, halt);
  const queue = open.values();
  let done = 0;

  async function work(): Promise<void> {
    for (const question of queue) {
      const judgement = await judge(question, halt).catch(asUnavailable);
      await cache.set(question.key, judgement);
      onProgress?.(++done, open.length);
    }
  }

  await Promise.all(
    Array.from({ length: CALLS_AT_ONCE }, () => work().catch((error) => fault.abort(error))),
  );
  halt.throwIfAborted();
  // Read back, since another process may have stored its own verdict on the same question first.
  return cache.get([...distinct.keys()]);
}
