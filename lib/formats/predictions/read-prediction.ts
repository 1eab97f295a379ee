import { plural } from "../../display";
import { isObject, stringifyJson, type Json } from "../../json/value";
import type { Answer, RulebookName } from "../../scoring";
import { renameAnswer } from "../fields/rename";
import { howRead } from "../guess/how-read";
import { sampleValues } from "../guess/samples";
import { NAN_DETAIL } from "../parsing/json-text";
import { checkShape } from "../disk/limits";
import { readNumber } from "../parsing/places";
import { estimateCost } from "../prices/estimate";
import { PRICE_LIST } from "../prices/list";
import { toStorable } from "../parsing/text";
import { readEvidence } from "./answer/evidence";
import { findAnswer } from "./answer/find";
import type { Found } from "./answer/types";
import { describeMisshapen, readLeaves } from "./answer/leaves";
import { fitList } from "./answer/lists";
import { previewOf } from "./answer/preview";
import { Shape } from "./answer/shape";
import { repeatedKey, type DocumentFindings } from "./check";
import type { MatchedEntry } from "./entries";
import { stated } from "./loose";
import type { NotANumbers } from "../entries/not-a-number";
import type { Failure, Prediction, Usage } from "./types";

const MAX_ERROR_LENGTH = 500;

interface Setting {
  schema: Json;
  rulebook?: RulebookName;
  answerPath?: string;
  notANumbers: NotANumbers;
  needsExample: boolean;
}

const unparseable = (cause: Failure["cause"], message: string): Failure => ({
  status: "unparseable",
  cause,
  message,
});

function quoted(names: string[]): string {
  const shown = names.slice(0, 5).map((name) => JSON.stringify(name.slice(0, 100)));
  return shown.join(", ") + (names.length > shown.length ? ", …" : "");
}

function usageOf(found: Found, list: (problem: string) => void): Usage {
  const amount = (
    key: "cost_usd" | "estimated_cost_usd" | "latency_ms" | "pages",
    fits: (value: number) => boolean,
  ) => {
    const value = readNumber(found[key]);
    if (value !== null && fits(value)) return value;
    if (stated(found[key]) !== undefined)
      list(`"${key}" is not a usable number, so it counts as unknown.`);
    return null;
  };
  const isAmount = (value: number) => value >= 0 && value < 1e12;
  const estimate = () =>
    amount("estimated_cost_usd", isAmount) ??
    (found.metered && estimateCost(found.metered, found.isBatch));
  const statedUsd = amount("cost_usd", isAmount);
  const estimatedUsd = statedUsd === null ? estimate() : undefined;
  return {
    costUsd: statedUsd ?? estimatedUsd ?? null,
    ...(estimatedUsd !== undefined && { costEstimated: true }),
    latencyMs: amount("latency_ms", isAmount),
    pages: amount("pages", (value) => Number.isInteger(value) && value > 0 && value < 1e9),
  };
}

function failureOf(entry: MatchedEntry, found: Found, what: string): Failure | undefined {
  if (entry.broken)
    return unparseable(entry.broken.cause, `Line ${entry.broken.line}: ${entry.broken.detail}.`);
  const at = entry.line ? `Line ${entry.line}: ` : "";
  if (found.error) {
    checkShape(found.error, what);
    const error = typeof found.error === "string" ? found.error : stringifyJson(found.error);
    const message = `${at}the run reported an error: ${toStorable(error.slice(0, MAX_ERROR_LENGTH))}`;
    return { status: "failed", cause: "provider error", message };
  }
  if (found.fault) return unparseable("other", found.fault);
  if (found.isCutOff)
    return unparseable("cut off", `${at}the model stopped at its limit of tokens.`);
  if (found.broken?.cause === "empty") return unparseable("empty", `${at}the output is empty.`);
  if (found.broken) {
    const { cause, line, detail } = found.broken;
    return unparseable(cause, `${at}the output does not parse at its line ${line}: ${detail}.`);
  }
  if (found.missedPath)
    return unparseable(
      "empty",
      `${at}it has nothing at the answer path ${quoted([found.missedPath])}.`,
    );
  if (found.tie && found.output === undefined)
    return unparseable("ambiguous", `${at}the answer could be at any of ${quoted(found.tie)}.`);
  return undefined;
}

/** Says why an output cannot score, if it is not empty and has none of the schema's keys. */
function describeMisfit(output: Json, shape: Shape): string | undefined {
  if (stated(output) === undefined || shape.countKnown(output)) return undefined;
  if (Array.isArray(output) && shape.allows("array")) return undefined;
  if (!shape.keys.length)
    return shape.allows("array") && !shape.allows("object")
      ? "the schema asks for a list, and the output is none."
      : undefined;
  const has = isObject(output) ? ` It has ${quoted(Object.keys(output))}.` : "";
  return `the output has none of the schema's keys (${quoted(shape.keys)}).${has}`;
}

function readAnswer(
  found: Found,
  shape: Shape,
  { rulebook }: Setting,
  list: (problem: string) => void,
) {
  const { output, rename, problem } = fitList(found.output ?? null, shape);
  if (problem) list(problem);
  const leaves = readLeaves(output, shape, { unwraps: !found.isVerbatim });
  const evidence = readEvidence(output, found, leaves.citations, rename);
  evidence.problems.forEach(list);

  const misfit = describeMisfit(output, shape);
  if (misfit) list(misfit);
  const misshapen = describeMisshapen(leaves);
  if (misshapen) list(misshapen);
  if (found.tie)
    list(`the top level is scored, but the answer could be at any of ${quoted(found.tie)}.`);
  if (rulebook === "unified" && leaves.numbersAsText)
    list(
      `${plural(leaves.numbersAsText, "number")} came as text, such as ${quoted([leaves.numberAsText])}. Under the unified rules, text does not equal a number.`,
    );

  const { citations, confidence, boxes } = evidence;
  const answer: Answer = { output, citations, ...(confidence && { confidence }) };
  return {
    answer: leaves.hasFormerNames ? renameAnswer(answer, shape) : answer,
    unknownKeys: leaves.unknownKeys,
    facts: {
      boxes,
      keys: leaves.keys,
      fitsNoKey: misfit !== undefined,
      isBlank: !leaves.hasValue && !leaves.unknownKeys.size && !misfit,
      fieldsWithoutColumn: found.sheet?.fieldsWithoutColumn,
      hasCitations: citations.some(({ page }) => typeof page === "number"),
      hasConfidence: confidence !== undefined,
      hasWrappedValues: leaves.unwrapped > 0,
    },
  };
}

/** Turns what a file holds for a document into an answer or a failure, and says how. */
export function readPrediction(
  entry: MatchedEntry,
  setting: Setting,
): { prediction: Prediction; findings: DocumentFindings } {
  const { id, file, line, order } = entry;
  const what = line ? `${file}, line ${line},` : file;
  const problems: string[] = [];
  const list = (problem: string) => void problems.push(`${id}: ${problem}`);
  const shape = Shape.of(setting.schema);
  const found: Found = entry.broken
    ? { format: "Broken JSON" }
    : findAnswer(entry, { shape, what, answerPath: setting.answerPath });
  if (found.repeatedKey !== undefined) list(repeatedKey(found.repeatedKey));
  if (found.problem) list(found.problem);
  const usage = usageOf(found, list);
  const findings: DocumentFindings = {
    id,
    file,
    order,
    problems,
    ...howRead(entry, found, { shape }),
    tie: found.tie,
    rivals: found.rivals,
    hasCost: usage.costUsd !== null && !usage.costEstimated,
    hasEstimate: usage.costEstimated,
    pricedOn: usage.costEstimated && !found.estimated_cost_usd ? PRICE_LIST.date : undefined,
    isBroken: false,
  };
  const fail = (failure: Failure) => {
    // A fault in a sheet starts with the file's name.
    const sentence = found.fault ?? failure.message.replace(/^./, (first) => first.toUpperCase());
    problems.push(`${id} scores zero (${failure.cause}). ${sentence}`);
    return {
      prediction: { id, file, ...usage, failure },
      findings: { ...findings, isBroken: true },
    };
  };

  const failure = failureOf(entry, found, what);
  if (failure) return fail(failure);
  checkShape(found.output ?? null, what);
  const { answer, unknownKeys, facts } = readAnswer(found, shape, setting, list);
  const nanLine = setting.notANumbers.lineIn(answer.output, line ?? 1);
  if (nanLine) return fail(unparseable("NaN", `Line ${nanLine}: ${NAN_DETAIL}.`));
  const { output } = answer;
  const { schema, rulebook = "declared", needsExample } = setting;
  const shown = needsExample && {
    example: previewOf(output),
    sample: facts.isBlank
      ? undefined
      : { id, file, values: sampleValues(output, schema, rulebook) },
  };
  return {
    prediction: { id, file, ...usage, answer },
    findings: { ...findings, ...howRead(entry, found, { shape }, unknownKeys), ...facts, ...shown },
  };
}
