import { formatPath } from "../../json/path";
import { isObject, sameJson } from "../../json/value";
import { isBlank, numberParam, type DeclaredMetric, type ExplainedCell } from "../../scoring";
import type { StoredTrace } from "../../store/formats";
import { describeDifference, numeral, quote } from "./describe-values";

/** What a metric asks of an answer, to follow "it counts as". */
function demandOf({ name, params }: DeclaredMetric): string {
  switch (name) {
    case "string_semantic":
    case "string_llm":
      return "the same in meaning";
    case "string_fuzzy":
      return `at least ${numeral(100 * numberParam(params, "threshold", 0.8))}% alike`;
    case "string_case_insensitive":
      return "the same text, capitals aside";
    case "string_url":
      return "the same web address";
    case "string_exact":
      return "exactly the same text";
    case "number_tolerance":
      return `within ${numeral(numberParam(params, "tolerance", 0.001))} of the expected number`;
    case "boolean_exact":
      return "the same truth value";
    default:
      return "exactly the same number";
  }
}

function reasonForOneSide({ gold, predicted, unpairedDepth, field }: ExplainedCell): string {
  if (gold && unpairedDepth)
    return "The answer has no record that matches this one, so its values are omitted.";
  if (gold && isBlank(gold.value))
    return "A blank is expected here, and the answer leaves the key out. These scoring rules count a blank only when it is stated.";
  if (gold) return `The answer gives no such value here, but ${quote(gold.value)} is expected.`;
  if (unpairedDepth)
    return "The ground truth has no record that matches this one, so its values are extra.";
  if (field === "(undeclared keys)") return "The schema has no such key, so its value is extra.";
  return `The answer gives ${quote(predicted!.value)}, but the ground truth has no such value here.`;
}

/** Why a cell has its verdict, in terms of its two values. Null where they are the same. */
export function reasonFor(cell: ExplainedCell, judged: StoredTrace["judged"]): string | null {
  const { gold, predicted, metrics, alternates } = cell;
  if (!gold || !predicted) return reasonForOneSide(cell);
  const goldPath = formatPath(gold.path);
  const predictedPath = formatPath(predicted.path);
  const judgement = judged.find(
    (each) => each.goldPath === goldPath && each.predictedPath === predictedPath,
  );
  if (judgement)
    return `A model judged these ${judgement.accepted ? "the same" : "different"}: ${judgement.reason}`;
  const isCorrect = cell.verdict === "correct";
  if (sameJson(gold.value, predicted.value)) return null;
  if (metrics.length && typeof gold.value === "string" && isObject(predicted.value))
    return `The answer is a record where text is expected, and ${isCorrect ? "its required values occur" : "its required values do not all occur"} in that text.`;
  if (isCorrect && alternates.some((each) => sameJson(each, predicted.value)))
    return "The answer is another reading that the ground truth accepts.";

  const difference = describeDifference(gold.value, predicted.value);
  const demands = metrics.map(demandOf).join(" and ");
  if (isCorrect && alternates.length)
    return `${difference}, but it matches the expected value or another accepted reading.`;
  if (isCorrect)
    return `${difference}, but it still counts as ${demands || "the same under these scoring rules"}.`;
  if (demands) return `${difference}, so it does not count as ${demands}.`;
  if (Array.isArray(gold.value) && Array.isArray(predicted.value))
    return `${difference}. A list of plain values is one cell, and must match as a whole.`;
  return difference.includes(" only in ")
    ? `${difference}, which these scoring rules count as wrong.`
    : `${difference}.`;
}
