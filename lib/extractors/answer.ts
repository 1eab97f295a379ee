import { isUserError } from "../errors";
import { parseJson } from "../formats/parsing/json-text";
import { checkShape } from "../formats/disk/limits";
import type { Json } from "../json/value";
import type { Extraction } from "./extractor";

/**
 * The JSON in an answer: all of it, or what follows a local model's thoughts, or its only fenced
 * block. Nothing is repaired.
 */
export function findJson(text: string): Json | undefined {
  // The opening tag may be part of the prompt's template, and so not of the answer.
  const spoken = text.replace(/^[^]*?<\/think>/, "");
  const fenced = spoken.split(/^[ \t]*```(?:json)?[ \t]*\r?$/im);
  const candidates = new Set([text, spoken]);
  if (fenced.length === 3) candidates.add(fenced[1]!);
  for (const candidate of candidates) {
    const parsed = parseJson(candidate, "The answer");
    if (!parsed.broken && typeof parsed.value === "object" && parsed.value !== null)
      return parsed.value;
  }
  return undefined;
}

/**
 * Text that holds no JSON is kept as the output, so that scoring names the line and cause of its
 * fault.
 */
export function readAnswer(text: string): Pick<Extraction, "output" | "raw" | "error"> {
  if (!text.trim()) return { error: "empty answer: no text came back" };
  try {
    const output = findJson(text);
    if (output === undefined) return { output: text };
    checkShape(output, "The answer");
    return { output, raw: text };
  } catch (error) {
    // One answer past a limit would have the whole file refused when it is scored.
    if (isUserError(error)) return { error: `too large: ${error.message}`, raw: text };
    throw error;
  }
}
