import { z } from "zod";
import { findJson } from "../extractors/answer";
import { ask } from "../extractors/models/ask";
import { openModel } from "../extractors/models/providers";
import { redact } from "../extractors/redact";
import { retrier } from "../sources/retry";
import { promptFor } from "./prompt";
import type { Judgement, Question } from "./types";

const TIMEOUT_SECONDS = 120;
// The answer is a sentence, but a reasoning model's thoughts count too.
const MAX_OUTPUT_TOKENS = 4096;
const MAX_REASON_LENGTH = 500;
const TRIES_FOR_SENSE = 2;

const Answer = z.object({ score: z.number().min(0).max(1), reason: z.string() });

/**
 * A reason may quote submitted text, and Postgres stores neither NUL nor half of a surrogate pair.
 */
function tidy(text: string): string {
  return redact(text)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, MAX_REASON_LENGTH)
    .toWellFormed();
}

/** A way to put one question to `PROVIDER:MODEL`. It throws unless the model gives a score. */
export async function modelJudge(name: string, onNotice?: (message: string) => void) {
  const model = await openModel(name);
  const retry = retrier(onNotice);

  return async (question: Question, stop: AbortSignal): Promise<Judgement> => {
    const { system, user } = promptFor(question);
    const attempt = () =>
      ask(
        model,
        {
          prompt: [
            { role: "system", content: system },
            { role: "user", content: [{ type: "text", text: user }] },
          ],
          temperature: 0,
          maxOutputTokens: MAX_OUTPUT_TOKENS,
          providerOptions: { openai: { store: false } },
        },
        TIMEOUT_SECONDS,
      );
    for (let tries = 1; ; tries++) {
      const { text, error } = await retry(attempt, stop);
      const answer = error ? undefined : Answer.safeParse(findJson(text)).data;
      if (answer) return { score: answer.score, reason: tidy(answer.reason) };
      // The answer is not quoted: it may repeat gold, and this message is shown to the submitter.
      if (tries === TRIES_FOR_SENSE)
        throw new Error(error ?? "its answer is not a score from 0 to 1 with a reason");
    }
  };
}
