import { UserError } from "../../errors";
import { isObject, type Json, type JsonObject } from "../../json/value";
import { headOf, linesOf, readBytes, type SourceFile } from "../files";
import { decodeJsonText, parseJsonBytes } from "../json-text";
import { limit } from "../limits";
import { isModelText } from "../predictions/answer/model-text";
import { Shape } from "../predictions/answer/shape";
import { listAt, objectAt } from "../predictions/loose";
import {
  fittingName,
  fromValues,
  isRecord,
  NAME_KEYS,
  namesDocument,
  readRecords,
  salvageName,
} from "./records";
import { splitObjects } from "./split-objects";
import type { Entry, FormatContext, PredictionFormat } from "../predictions/types";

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

/** What is given under a name: a file's, a folder's or a key's. */
function* readNamed(place: Entry, value: Json, context: FormatContext): Iterable<Entry> {
  const [id, other] = context.matches(place.name);
  if (Array.isArray(value)) {
    const isOwnRecord = (item: Json) =>
      isRecord(item) && "output" in item && context.matches(String(item.id))[0] === id;
    const holdsRecord = (item: Json) =>
      id === undefined ? namesDocument(item, context) : isOwnRecord(item);
    if (value.some(holdsRecord)) return yield* fromValues(value, place.file, context);
  }
  const own = fittingName(value, context);
  const namesAnother = own && (other !== undefined || context.matches(own.name)[0] !== id);
  // An `id` that the schema asks for is a value of the document, whatever else it fits.
  if (namesAnother && (id === undefined || !Shape.of(context.schemaOf(id)).declares(own.key)))
    yield { name: own.name, file: place.file, value, isRecord: true };
  else if (id === undefined && isRecord(value)) yield { ...place, name: String(value.id), value };
  else yield { ...place, value };
}

/** pandas writes a table column by column unless it is told otherwise. */
function refuseColumns(value: JsonObject, file: string, { matches }: FormatContext): void {
  const fits = (cell: Json) => typeof cell !== "object" && matches(String(cell)).length > 0;
  const hasIdColumn = NAME_KEYS.some(
    (key) =>
      (key !== "request" && Object.values(objectAt(value[key])).some(fits)) ||
      (Array.isArray(value.data) && listAt(value.columns).includes(key)),
  );
  if (hasIdColumn)
    throw new UserError(
      "bad_input",
      `${file} holds a table by its columns, as pandas writes one. Save it with to_json(orient="records", lines=True).`,
    );
}

/** The entries of an object that holds many documents: under their ids, or as records. */
function readCollection(value: JsonObject, file: string, context: FormatContext) {
  const members = Object.entries(value);
  const values = Object.values(value);
  const isOne = (each: Json) => namesDocument(each, context);
  if (members.filter(([key]) => context.matches(key).length).length * 2 > members.length)
    return members.flatMap(([name, each]) => [...readNamed({ name, file }, each, context)]);
  // The rows of one document's answer may have ids too.
  const isListed = context.folderOwner(file) === undefined ? isOne : isRecord;
  const lists = values.map(listAt).filter((list) => list.some(isListed));
  if (lists.length) return fromValues(lists.flat(), file, context);
  if (values.length && values.every(isListed)) return fromValues(values, file, context);
  refuseColumns(value, file, context);
  return undefined;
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
export const jsonLines: PredictionFormat = (context) => (file) => {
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
export const jsonFiles: PredictionFormat = (context) => (file) =>
  /\.json$/i.test(file.name) || /^\s*(```|~~~|<think>|[[{]\s*["{])/.test(headOf(file).toString())
    ? readJsonFile(file, context)
    : undefined;

/** A model's reply saved as text. Beside a JSON file it is likelier the document's own text. */
export const textFiles: PredictionFormat = (context) => (file) => {
  const place = placeOf(file.name, context);
  if (!/\.(txt|md)$/i.test(file.name) || !context.matches(place.name).length) return undefined;
  const bytes = readBytes(file);
  if (!isModelText(bytes.toString())) return undefined;
  return [{ ...place, value: decodeJsonText(bytes, file.name), fallback: "dropped" }];
};
