import { isObject, type Json } from "../../scoring/json";
import { propertiesOf, rootBranches } from "../../scoring/schema/resolve";
import { headOf, linesOf, readBytes, type SourceFile } from "../files";
import { parseJsonBytes } from "../json-text";
import { limit } from "../limits";
import { fromRecord, fromValues, isRecord, readLines } from "./records";
import type { FormatContext, PredictionFormat, RawPrediction } from "./types";

const RECORD_KEYS = ["id", "output", "citations", "cost_usd", "latency_ms", "pages", "error"];

/** JSON Lines under another suffix: the first line is a whole record, and more follows. */
function holdsLines(file: SourceFile): boolean {
  const [first, second] = linesOf(file);
  if (!first || !second) return false;
  const parsed = parseJsonBytes(readBytes(file, first), file.name);
  return !parsed.broken && isRecord(parsed.value);
}

function* readJsonFile(file: SourceFile, context: FormatContext): Iterable<RawPrediction> {
  const { name } = file;
  const parsed = file.size > limit("document") && holdsLines(file) ? undefined : parseJsonBytes(readBytes(file), name);
  if (!parsed || (parsed.broken && holdsLines(file))) return yield* readLines(file, context);
  if (parsed.broken) return yield { name, file: name, broken: parsed.broken };

  const { value } = parsed;
  const values: Json[] = [value].flat();
  const wrapped = isObject(value) && "output" in value && Object.keys(value).every((key) => RECORD_KEYS.includes(key));
  if (wrapped || values.some(isRecord)) {
    // A document's own schema may have keys named like those of a record.
    const schema = context.schemaOf(name);
    const declared = propertiesOf(rootBranches(schema ?? {}));
    const isOutput = Array.isArray(value) ? schema !== undefined : declared.has("output") || declared.has("error");
    if (!isOutput)
      return yield* wrapped ? [fromRecord({ id: name, ...value }, name)] : fromValues(values, name, context);
  }
  yield { name, file: name, output: value };
}

/** One JSON file per document, named after it; or a JSON list of records. */
export const jsonFiles: PredictionFormat = (context) => (file) =>
  /\.json$/i.test(file.name) || /^\s*(```|[[{]\s*["{])/.test(headOf(file).toString())
    ? readJsonFile(file, context)
    : undefined;
