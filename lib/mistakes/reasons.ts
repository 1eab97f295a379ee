import { formatPath } from "../json/path";
import { isObject, sameJson, type Json } from "../json/value";
import {
  isBlank,
  isOtherMember,
  momentReadIn,
  numberParam,
  numberReadIn,
  reducedIn,
  toleranceAt,
  type DeclaredMetric,
  type ExplainedCell,
} from "../scoring";
import { describeDifference, numeral, quote } from "./describe-values";
import type { MistakeKind, Mistake } from "./kinds";

/** A model's ruling on a pair of values. */
export interface Judged {
  goldPath: string;
  predictedPath: string;
  accepted: boolean;
  reason: string;
}

/** The way of these says more than a comparison of the two values can. */
const TOLD_BY_WAY: MistakeKind[] = ["sign", "scale", "rounded", "date-part"];

/** What a metric asks of an answer, to follow "it counts as". */
function demandOf(metric: DeclaredMetric, expected: number | bigint = 1): string {
  const { name, params } = metric;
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
      return `within ${numeral(toleranceAt(expected, metric))} of the expected number`;
    case "boolean_exact":
      return "the same truth value";
    default:
      return "exactly the same number";
  }
}

function reasonForOneSide(cell: ExplainedCell, { kind, elsewhere }: Mistake): string {
  const { gold, predicted, field } = cell;
  if (kind === "no-answer") return "The run has no answer for this document.";
  if (kind === "list-cut-short")
    return "The answer's list stops early: this row and all that follow it are missing.";
  if (kind === "record-missing")
    return "The answer has no row that matches this one, so its values are missing.";
  if (gold && isBlank(gold.value))
    return "A blank is expected here, and the answer leaves the key out. These scoring rules count a blank only when it is stated.";
  if (gold) return `The answer gives no such value here, but ${quote(gold.value)} is expected.`;
  if (kind === "record-repeated")
    return `This row repeats the answer's ${elsewhere}, so its values are extra.`;
  if (kind === "record-invented")
    return "The ground truth has no row that matches this one, so its values are extra.";
  if (field === "(undeclared keys)") return "The schema has no such key, so its value is extra.";
  return `The answer gives ${quote(predicted!.value)}, but the ground truth has no such value here.`;
}

/** Where the field's own rules, and not its metrics, gave the verdict. */
function reasonFromRules({ verdict, metrics }: ExplainedCell, gold: Json, predicted: Json) {
  const [expected, given] = [gold, predicted].map((value) => reducedIn(value, metrics));
  const isReduced =
    expected !== undefined && (expected !== String(gold) || given !== String(predicted));
  if (verdict === "correct" && isReduced)
    return expected === given
      ? `Under this field's equivalents, both values come down to ${quote(expected)}.`
      : `Under this field's equivalents, the answer comes down to ${quote(given ?? predicted)} and the expected value to ${quote(expected)}.`;
  if (verdict === "wrong" && isOtherMember(metrics, gold, predicted))
    return `The schema lists ${quote(gold)} among this field's choices, and the answer could be another of them. Two choices never match.`;
}

/** The difference between two dates, times or printed sums, as the rules read them. */
function differenceAsRead({ metrics }: ExplainedCell, gold: Json, predicted: Json, told?: string) {
  const [expected, given] = [gold, predicted].map((value) => numberReadIn(value, metrics));
  if (expected !== undefined && given !== undefined && (expected !== gold || given !== predicted)) {
    if (expected === given) return { same: `Both values are read as the number ${expected}` };
    const difference = (told ?? describeDifference(expected, given)).replace("The", "the");
    return { other: `Read as ${given} against ${expected}, ${difference}` };
  }
  const [due, stated] = [gold, predicted].map((value) => momentReadIn(value, metrics));
  if (!due || !stated) return undefined;
  if (due === stated) return { same: `Both values are read as ${due}` };
  return { other: `The answer is read as ${stated} and the expected value as ${due}` };
}

function differenceOfKind({ kind, way, elsewhere }: Mistake, given: Json): string | undefined {
  if (elsewhere) return `The answer gives ${quote(given)}, which is expected at ${elsewhere}`;
  return TOLD_BY_WAY.includes(kind) ? `The answer ${way}` : undefined;
}

/**
 * Why a cell has its verdict, in terms of its two values and, if it is faulty, of its mistake. Null
 * where the values are the same. A brief one leaves out what the rules ask for.
 */
export function reasonFor(
  cell: ExplainedCell,
  mistake: Mistake | undefined,
  judged: Judged[],
  { isBrief = false } = {},
): string | null {
  const { gold, predicted, metrics, alternates } = cell;
  if (!gold || !predicted) return reasonForOneSide(cell, mistake!);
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

  const fromRules = reasonFromRules(cell, gold.value, predicted.value);
  if (fromRules && !(isCorrect && alternates.length)) return fromRules;
  const told = mistake && differenceOfKind(mistake, predicted.value);
  const asRead = differenceAsRead(cell, gold.value, predicted.value, told);
  if (isCorrect && asRead?.same) return `${asRead.same}.`;
  const difference = asRead?.other ?? told ?? describeDifference(gold.value, predicted.value);
  if (mistake?.elsewhere) {
    const isFar = mistake.kind === "other-record" && !/the row (above|below)/.test(mistake.way);
    return `${told}.${isFar ? " That is not the next row, so it may be chance." : ""}`;
  }
  if (isBrief) return `${difference}.`;
  const expected = numberReadIn(gold.value, metrics);
  const demands = metrics.map((metric) => demandOf(metric, expected)).join(" and ");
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
