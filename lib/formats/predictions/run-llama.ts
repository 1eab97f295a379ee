import { isObject, type Json, type JsonObject } from "../../scoring/json";
import { readBytes, type SourceFile } from "../files";
import { parseJsonBytes, requireJson } from "../json-text";
import type { PredictionFormat, RawPrediction } from "./types";

const RESULT = /\.result\.json$/i;
const ERRORS = /(^|\/)_errors\.json$/i;
const PASSED_OVER = /\.raw\.json$|(^|\/)_[^/]*$|\.(html|md|csv|log|txt)$/i;

const objectAt = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

function readResult(file: SourceFile): RawPrediction {
  const parsed = parseJsonBytes(readBytes(file), file.name);
  if (parsed.broken) return { name: file.name, file: file.name, broken: parsed.broken };
  const { request, output, raw_output, latency_in_ms } = objectAt(parsed.value);
  const id = objectAt(request).example_id;
  // Without a request it is one document's output that happens to have this suffix.
  if (typeof id !== "string") return { name: file.name, file: file.name, output: parsed.value };
  return {
    name: id,
    file: file.name,
    output: objectAt(output).extracted_data,
    citations: objectAt(output).field_citations,
    latency_ms: latency_in_ms,
    cost_usd: objectAt(raw_output).cost_usd,
    pages: objectAt(raw_output).num_pages,
  };
}

/** A document that failed and was then run again has both an error and a result. The result counts. */
function readErrors(file: SourceFile): RawPrediction[] {
  return [requireJson(readBytes(file), file.name)]
    .flat()
    .map(objectAt)
    .map(({ example_id, error }) => ({
      name: String(example_id),
      file: file.name,
      error: error || "failed",
      fallback: true,
    }));
}

/** The output folder of run-llama's `extract-bench`, as it stands. */
export const runLlama: PredictionFormat = ({ files }) => {
  const present = files.some(({ name }) => RESULT.test(name) || ERRORS.test(name));
  return (file) => {
    if (RESULT.test(file.name)) return [readResult(file)];
    if (ERRORS.test(file.name)) return readErrors(file);
    return present && PASSED_OVER.test(file.name) ? [] : undefined;
  };
};
