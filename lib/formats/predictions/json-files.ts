import { isObject, type Json, type JsonObject } from "../../json/value";
import { propertiesOf, rootBranches } from "../../scoring";
import { headOf, readBytes, type SourceFile } from "../files";
import { parseJsonBytes } from "../json-text";
import { limit } from "../limits";
import { fromRecord, fromValues, isRecord, readRecords, salvageId } from "./records";
import { splitObjects } from "./split-objects";
import type { FormatContext, PredictionFormat, RawPrediction } from "./types";

const RECORD_KEYS = ["id", "output", "citations", "cost_usd", "latency_ms", "pages", "error"];

/**
 * Whether a file that cannot be parsed whole holds records, and not one document's broken output.
 */
function holdsRecords(file: SourceFile, { matches }: FormatContext): boolean {
  const isNamed = matches(file.name).length > 0;
  let startsWithRecord = false;
  for (const piece of splitObjects(file)) {
    if (piece.kind === "stray") continue;
    if (startsWithRecord) return true;
    const bytes = readBytes(file, piece);
    const parsed = parseJsonBytes(bytes, file.name);
    const record = !parsed.broken && isRecord(parsed.value) ? parsed.value : undefined;
    const fits = matches(record ? String(record.id) : (salvageId(bytes) ?? "")).length > 0;
    if (!isNamed) return fits || record !== undefined;
    if (!record || !fits) return false;
    startsWithRecord = true;
  }
  return false;
}

/**
 * Whether an object wraps an output or an error. A document's own schema may have keys named like
 * those of a record.
 */
function isWrapper(value: JsonObject, schemaOf: () => Json): boolean {
  const key = ["output", "error"].find((each) => each in value);
  if (!key) return false;
  const declared = propertiesOf(rootBranches(schemaOf()));
  const others = Object.keys(value).filter((each) => !RECORD_KEYS.includes(each));
  if (declared.has(key) || others.some((each) => declared.has(each))) return false;
  return declared.size > 0 || !others.length || isRecord(value);
}

/** What is given under a name: a file's, or a key's. */
function* readNamed(
  name: string,
  value: Json,
  file: string,
  context: FormatContext,
): Iterable<RawPrediction> {
  const [id] = context.matches(name);
  const isOwnRecord = (item: Json) =>
    isRecord(item) && "output" in item && context.matches(String(item.id))[0] === id;
  if (isObject(value) && isWrapper(value, () => (id === undefined ? {} : context.schemaOf(id))))
    yield fromRecord(isRecord(value) ? value : { ...value, id: name }, file);
  else if (Array.isArray(value) && value.some(id === undefined ? isRecord : isOwnRecord))
    yield* fromValues(value, file, context);
  else yield { name, file, output: value };
}

function* readJsonFile(file: SourceFile, context: FormatContext): Iterable<RawPrediction> {
  const { name } = file;
  if (file.size > limit("document") && holdsRecords(file, context))
    return yield* readRecords(file, context);
  const parsed = context.parse(readBytes(file), name);
  if (parsed.broken)
    return yield* holdsRecords(file, context)
      ? readRecords(file, context)
      : [{ name, file: name, broken: parsed.broken }];

  const { value } = parsed;
  if (isObject(value) && !isRecord(value) && !context.matches(name).length) {
    const entries = Object.entries(value);
    if (entries.filter(([key]) => context.matches(key).length).length * 2 > entries.length) {
      for (const [key, each] of entries) yield* readNamed(key, each, name, context);
      return;
    }
    const lists = Object.values(value).filter(
      (each): each is Json[] => Array.isArray(each) && each.some(isRecord),
    );
    if (lists.length) return yield* fromValues(lists.flat(), name, context);
  }
  yield* readNamed(name, value, name, context);
}

/**
 * One JSON file per document, named after it; or one for many: a list of records, or an object
 * keyed by id.
 */
export const jsonFiles: PredictionFormat = (context) => (file) =>
  /\.json$/i.test(file.name) || /^\s*(```|~~~|[[{]\s*["{])/.test(headOf(file).toString())
    ? readJsonFile(file, context)
    : undefined;
