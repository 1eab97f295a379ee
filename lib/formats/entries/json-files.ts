import { isObject } from "../../json/value";
import { headOf, linesOf, readBytes, type SourceFile } from "../disk/files";
import { decodeJsonText, parseJsonBytes } from "../parsing/json-text";
import { limit } from "../disk/limits";
import { isModelText } from "../predictions/answer/model-text";
import { readCollection, readNamed } from "./collections";
import { isRecord, namesDocument, readRecords, salvageName } from "./records";
import { splitObjects } from "./split-objects";
import type { Entry, FormatContext, Format } from "./types";

/**
 * Whether a file that cannot be parsed whole holds records, and not one document's broken output.
 */
function holdsRecords(file: SourceFile, context: FormatContext): boolean {
  const { matches } = context;
  const isNamed = matches(file.name).length > 0;
  let startsWithRecord = false;
  for (const piece of splitObjects(file)) {
    if (piece.kind === "stray") continue;
    if (startsWithRecord) return true;
    const bytes = readBytes(file, piece);
    const parsed = parseJsonBytes(bytes, file.name);
    const record = !parsed.broken && isRecord(parsed.value);
    const fits = matches(salvageName(bytes, context) ?? "").length > 0;
    if (!isNamed) return fits || record;
    if (!record || !fits) return false;
    startsWithRecord = true;
  }
  return false;
}

/** An entry under the file's own name, or failing that its folder's. */
function placeOf(file: string, context: FormatContext): Entry {
  const owner = context.matches(file).length ? undefined : context.folderOwner(file);
  return owner === undefined ? { name: file, file } : { name: owner, file, isNamedByFolder: true };
}

function* readJsonFile(file: SourceFile, context: FormatContext): Iterable<Entry> {
  const { name } = file;
  if (file.size > limit("document") && holdsRecords(file, context))
    return yield* readRecords(file, context);
  const place = placeOf(name, context);
  const bytes = readBytes(file);
  const parsed = context.parse(bytes, name);
  if (parsed.broken) {
    if (holdsRecords(file, context)) return yield* readRecords(file, context);
    const text = decodeJsonText(bytes, name);
    return yield isModelText(text)
      ? { ...place, value: text }
      : { ...place, broken: parsed.broken };
  }

  const { value } = parsed;
  const mayHoldMany =
    isObject(value) && !context.matches(name).length && !namesDocument(value, context);
  yield* (mayHoldMany && readCollection(value, name, context)) || readNamed(place, value, context);
}

/** JSON Lines: one record a line. A file of one line may also be named after its document. */
export const jsonLines: Format = (context) => (file) => {
  if (!/\.(jsonl|ndjson|jsonlines)$/i.test(file.name)) return undefined;
  if (context.matches(placeOf(file.name, context).name).length) {
    const [, second] = linesOf(file);
    if (!second) return readJsonFile(file, context);
  }
  return readRecords(file, context);
};

/**
 * One JSON file per document, named after it; or one for many: a list of records, or an object
 * keyed by id.
 */
export const jsonFiles: Format = (context) => (file) =>
  /\.json$/i.test(file.name) || /^\s*(```|~~~|<think>|[[{]\s*["{])/.test(headOf(file).toString())
    ? readJsonFile(file, context)
    : undefined;

/** A model's reply saved as text. Beside a JSON file it is likelier the document's own text. */
export const textFiles: Format = (context) => (file) => {
  const place = placeOf(file.name, context);
  if (!/\.(txt|md)$/i.test(file.name) || !context.matches(place.name).length) return undefined;
  const bytes = readBytes(file);
  if (!isModelText(bytes.toString())) return undefined;
  return [{ ...place, value: decodeJsonText(bytes, file.name), fallback: "dropped" }];
};
