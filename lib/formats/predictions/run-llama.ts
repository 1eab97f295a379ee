import { isObject, type Json, type JsonObject } from "../../json/value";
import { readBytes, type SourceFile } from "../files";
import { requireJson } from "../json-text";
import type { FormatContext, PredictionFormat, RawPrediction } from "./types";

const RESULT = /\.result\.json$/i;
const ERRORS = /(^|\/)_errors\.json$/i;
const PASSED_OVER =
  /\.(raw|cost|jobLogs)\.json$|\.logs\.jsonl$|(^|\/)traces\/|\.(html|md|csv|log|txt)$/i;
const METADATA = /(^|\/)_[^/]*$/;

const objectAt = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

function readResult(file: SourceFile, { parse, report }: FormatContext): RawPrediction {
  const parsed = parse(readBytes(file), file.name);
  if (parsed.broken) return { name: file.name, file: file.name, broken: parsed.broken };
  const { request, output, raw_output, latency_in_ms } = objectAt(parsed.value);
  const id = objectAt(request).example_id;
  // Without a request it is one document's output that happens to have this suffix.
  if (typeof id !== "string") return { name: file.name, file: file.name, output: parsed.value };
  const { cost_usd = null, _cost_complete, num_pages } = objectAt(raw_output);
  const isPartial = _cost_complete === false && cost_usd !== null;
  if (isPartial)
    report({ file: file.name, message: "Its cost is marked incomplete, so it counts as unknown." });
  return {
    name: id,
    file: file.name,
    output: objectAt(output).extracted_data,
    citations: objectAt(output).field_citations,
    latency_ms: latency_in_ms,
    cost_usd: isPartial ? null : cost_usd,
    pages: num_pages,
  };
}

/**
 * A document that failed and was then run again has both an error and a result. The result counts.
 */
function* readErrors(file: SourceFile, { report }: FormatContext): Iterable<RawPrediction> {
  for (const [at, entry] of [requireJson(readBytes(file), file.name)].flat().entries()) {
    const { example_id: name, error } = objectAt(entry);
    if (typeof name === "string")
      yield { name, file: file.name, error: error || "failed", fallback: true };
    else report({ file: file.name, message: `Item ${at + 1} needs an "example_id".` });
  }
}

/** The output folder of run-llama's `extract-bench`, as it stands. */
export const runLlama: PredictionFormat = (context) => {
  const present = context.files.some(({ name }) => RESULT.test(name) || ERRORS.test(name));
  return (file) => {
    if (RESULT.test(file.name)) return [readResult(file, context)];
    if (ERRORS.test(file.name)) return readErrors(file, context);
    const isMetadata = METADATA.test(file.name) && !context.matches(file.name).length;
    return present && (isMetadata || PASSED_OVER.test(file.name)) ? [] : undefined;
  };
};
