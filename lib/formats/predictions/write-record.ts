import { stringifyJson, type Json } from "../../json/value";
import type { Answer } from "../../scoring";
import { findAnswer } from "./answer/find";
import { readLeaves } from "./answer/leaves";
import { Shape } from "./answer/shape";
import type { Usage } from "./types";

/** Whether reading a record would leave its output as it is, and not unwrap any of it. */
function readsBack(id: string, output: Json, schema: Json): boolean {
  const shape = Shape.of(schema);
  const entry = { name: id, file: id, value: { id, output }, isRecord: true };
  if (findAnswer(entry, { shape, what: id }).output !== output) return false;
  return !readLeaves(structuredClone(output), shape, { unwraps: true }).unwrapped;
}

/** An estimate is never passed on as a stated cost. */
export const costKeys = ({ costUsd, costEstimated }: Usage) =>
  costEstimated ? { cost_usd: null, estimated_cost_usd: costUsd } : { cost_usd: costUsd };

/** run-llama's form is the one that is scored exactly as it is written. */
function verbatimRecord(id: string, { output, citations = [], confidence }: Answer, usage: Usage) {
  const scores = Object.entries(confidence ?? {}).map(([field_path, confidence]) => ({
    field_path,
    confidence,
  }));
  const { cost_usd, estimated_cost_usd } = costKeys(usage);
  return {
    request: { example_id: id },
    output: { extracted_data: output, field_citations: [...citations, ...scores] },
    raw_output: { cost_usd, num_pages: usage.pages },
    estimated_cost_usd,
    latency_in_ms: usage.latencyMs,
  };
}

/** A line of a predictions file that is read back as the same answer, or as a failure. */
export function writeRecord(
  { id, schema }: { id: string; schema: Json },
  outcome: Answer | { error: string },
  usage: Usage,
): string {
  const beside = { ...costKeys(usage), latency_ms: usage.latencyMs, pages: usage.pages };
  const lineOf = (record: object) => `${stringifyJson(record)}\n`;
  const record = { id, ...outcome, ...beside };
  if ("error" in outcome) return lineOf(record);
  const { output } = outcome;
  // Bare, these would be taken for no answer and for a model's text.
  if (output === null || typeof output === "string")
    return lineOf({ ...record, output: stringifyJson(output) });
  return lineOf(readsBack(id, output, schema) ? record : verbatimRecord(id, outcome, usage));
}
