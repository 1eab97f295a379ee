import { count, plural, shortened } from "../display";
import type { JudgedReport } from "./score-with-judge";

const MAX_QUOTE_LENGTH = 100;

const quote = (text: string) => JSON.stringify(shortened(text, MAX_QUOTE_LENGTH));

/** Every judgement with its reason, marked as a model's. */
export function describeJudgements({ judge, judgements }: JudgedReport): string {
  const passed = judgements.filter(({ accepted }) => accepted).length;
  return [
    `Judged by a model, ${judge}: ${count(passed)} of ${plural(judgements.length, "pair")} accepted`,
    ...judgements.flatMap(({ id, goldPath, gold, predicted, score, reason, accepted }) => [
      `  ${accepted ? "accepted" : "rejected"} ${score.toFixed(2)}  ${id}: ${goldPath}`,
      `    expected ${quote(gold)}, predicted ${quote(predicted)}`,
      `    The model's reason: ${reason}`,
    ]),
  ].join("\n");
}
