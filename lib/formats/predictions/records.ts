import { isObject, type Json, type JsonObject } from "../../scoring/json";
import { linesOf, readBytes, type SourceFile } from "../files";
import { parseJson, parseJsonBytes } from "../json-text";
import type { FormatContext, PredictionFormat, RawPrediction } from "./types";

export const RECORD_EXAMPLE = '{"id": "folder/document", "output": {"total": 12.5}}';

export function isRecord(value: Json | undefined): value is JsonObject {
  return (
    isObject(value) &&
    (typeof value.id === "string" || typeof value.id === "number") &&
    ("output" in value || "error" in value)
  );
}

export function fromRecord(record: JsonObject, file: string, line?: number): RawPrediction {
  const { output, citations, cost_usd, latency_ms, pages, error } = record;
  return { name: String(record.id), file, line, output, citations, cost_usd, latency_ms, pages, error };
}

/** The id of a line that does not parse, so that the fault can be put on its document. */
function salvageId(bytes: Buffer): string | undefined {
  const text = bytes.toString();
  const [id, output] = [/"id"\s*:\s*("(?:[^"\\]|\\.){1,1000}")/.exec(text), text.indexOf('"output"')];
  // An id after the output's start may be a key of the output itself, unless it closes the line.
  const literal =
    id && (output < 0 || id.index < output)
      ? id[1]
      : /"id"\s*:\s*("[^"]{1,1000}")\s*}\s*$/.exec(text.slice(-1100))?.[1];
  const parsed = parseJson(literal ?? "", "id");
  return parsed.broken ? undefined : String(parsed.value);
}

export function* fromValues(
  values: Json[],
  file: string,
  { report }: FormatContext,
  line?: number,
): Iterable<RawPrediction> {
  for (const [at, value] of values.entries()) {
    if (isRecord(value)) yield fromRecord(value, file, line);
    else
      report({
        file,
        message: `${line ? `Line ${line}` : `Item ${at + 1}`} needs an "id", and an "output" or an "error", as in ${RECORD_EXAMPLE}`,
      });
  }
}

export function* readLines(file: SourceFile, context: FormatContext): Iterable<RawPrediction> {
  for (const range of linesOf(file)) {
    const { line } = range;
    const bytes = readBytes(file, range);
    const parsed = parseJsonBytes(bytes, file.name);
    if (!parsed.broken) {
      yield* fromValues([parsed.value].flat(), file.name, context, line);
    } else if (parsed.broken.cause !== "empty") {
      const name = salvageId(bytes);
      if (name) yield { name, file: file.name, line, broken: { ...parsed.broken, line } };
      else context.report({ file: file.name, message: `Line ${line} names no document, and ${parsed.broken.detail}.` });
    }
  }
}

/** JSON Lines: one `{"id", "output", …}` a line. */
export const jsonLines: PredictionFormat = (context) => (file) =>
  /\.(jsonl|ndjson|jsonlines)$/i.test(file.name) ? readLines(file, context) : undefined;
