import { judgeQuestions, type JudgeOptions } from "./judge";
import type { JudgedQuestion, JudgementCache, Question } from "./types";

/** Each document's questions with their judgements, for the command line and the site alike. */
export async function judgeRun(
  judgeName: string,
  byDocument: Map<string, Question[]>,
  cache: JudgementCache,
  options?: JudgeOptions,
): Promise<Map<string, JudgedQuestion[]>> {
  const judgements = await judgeQuestions(
    judgeName,
    [...byDocument.values()].flat(),
    cache,
    options,
  );
  const judged = (question: Question) => ({ question, judgement: judgements.get(question.key)! });
  return new Map([...byDocument].map(([id, questions]) => [id, questions.map(judged)]));
}
