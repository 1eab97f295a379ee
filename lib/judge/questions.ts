import { formatPath } from "../json/path";
import { isNumber, type Json } from "../json/value";
import {
  asText,
  explainDocument,
  isOtherMember,
  isSemantic,
  matcherFor,
  numberParam,
  ROUNDING,
  Work,
  type Answer,
  type CellSide,
  type DeclaredMetric,
  type ExplainedCell,
  type FieldRule,
  type GoldDocument,
} from "../scoring";
import { nearest } from "./nearest";
import { questionKey } from "./prompt";
import type { JudgedQuestion, Question } from "./types";

const PASS_THRESHOLD = 0.7;
// A far longer text is no rewording of the gold, and would let a submission choose the size of the
// judge's bill.
const ALWAYS_SHORT_ENOUGH = 2000;
const MAX_RATIO = 10;

const textOf = (side: CellSide | undefined) => side && asText(side.value);

function passesAll(metrics: DeclaredMetric[], gold: Json, predicted: Json): boolean {
  if (!metrics.length) return true;
  const matcher = matcherFor(metrics);
  const forms = [matcher.prepare(gold), matcher.prepare(predicted)];
  return !forms.includes(undefined) && matcher.matches(forms[0], forms[1], new Work());
}

/**
 * An alternate passes every metric of its cell, so the judge may be asked only where it alone
 * stands in the way.
 */
function isOpen({ gold, metrics }: ExplainedCell, predicted: CellSide): boolean {
  const goldText = textOf(gold);
  const predictedText = textOf(predicted);
  if (goldText === undefined || predictedText === undefined || !metrics.some(isSemantic))
    return false;
  if (isNumber(gold!.value) && isNumber(predicted.value)) return false;
  if (isOtherMember(metrics, gold!.value, predicted.value)) return false;
  if (predictedText.length > Math.max(ALWAYS_SHORT_ENOUGH, MAX_RATIO * goldText.length))
    return false;
  const others = metrics.filter((metric) => !isSemantic(metric));
  return passesAll(others, gold!.value, predicted.value);
}

function questionOf(
  { gold, metrics }: ExplainedCell,
  predicted: CellSide,
  judgeName: string,
): Question {
  const params = metrics.filter(isSemantic).map((metric) => metric.params);
  const instructions = params
    .flatMap((each) => each.additional_instructions ?? [])
    .filter((each) => typeof each === "string");
  const subject = {
    gold: textOf(gold)!,
    predicted: textOf(predicted)!,
    instructions: instructions.join("\n").trim(),
  };
  return {
    key: questionKey(judgeName, subject),
    ...subject,
    goldPath: formatPath(gold!.path),
    predictedPath: formatPath(predicted.path),
    // JSON has no bigint, and string metrics read a number as its text anyway.
    value: Number.isFinite(predicted.value) ? (predicted.value as number) : subject.predicted,
    threshold: Math.max(
      ...params.map((each) => numberParam(each, "pass_threshold", PASS_THRESHOLD)),
    ),
  };
}

/** The unpaired text items of each list that both sides have. */
function leftovers(cells: ExplainedCell[]) {
  const lists = new Map<string, { omitted: ExplainedCell[]; extra: CellSide[] }>();
  for (const cell of cells) {
    const { anchor, unpairedDepth, gold, predicted } = cell;
    if (
      !unpairedDepth ||
      unpairedDepth !== anchor.length ||
      textOf(gold ?? predicted) === undefined
    )
      continue;
    const name = JSON.stringify(anchor.slice(0, -1));
    if (!lists.has(name)) lists.set(name, { omitted: [], extra: [] });
    if (!gold) lists.get(name)!.extra.push(predicted!);
    else if (cell.metrics.some(isSemantic)) lists.get(name)!.omitted.push(cell);
  }
  return [...lists.values()].filter(({ omitted, extra }) => omitted.length && extra.length);
}

/**
 * What a judge could change in a document under the `declared` rulebook: its wrong cells, and in
 * lists of text each leftover gold item with its nearest leftover prediction.
 */
export function questionsFor(
  document: GoldDocument,
  answer: Answer | undefined,
  judgeName: string,
): Question[] {
  if (!answer) return [];
  const cells = explainDocument(document, answer, "declared");
  const questions = cells
    .filter((cell) => cell.verdict === "wrong" && isOpen(cell, cell.predicted!))
    .map((cell) => questionOf(cell, cell.predicted!, judgeName));
  for (const { omitted, extra } of leftovers(cells)) {
    const partners = nearest(
      omitted.map((cell) => textOf(cell.gold)!),
      extra.map((side) => textOf(side)!),
      (gold, predicted) => isOpen(omitted[gold]!, extra[predicted]!),
    );
    partners.forEach((partner, at) => {
      if (partner >= 0) questions.push(questionOf(omitted[at]!, extra[partner]!, judgeName));
    });
  }
  return questions;
}

export function isAccepted({ question, judgement }: JudgedQuestion): boolean {
  return judgement.score >= question.threshold - ROUNDING;
}

/**
 * A copy of the document in which each accepted value is an alternate of its gold cell, ready for
 * the pure scorer.
 */
export function applyJudgements<T extends GoldDocument>(document: T, judged: JudgedQuestion[]): T {
  const accepted = judged.filter(isAccepted).map(({ question }) => question);
  const rules = accepted.map(({ goldPath, value }): FieldRule => ({
    field_path: goldPath,
    evidence: [{ value }],
  }));
  return { ...document, rules: [...document.rules, ...rules] };
}
