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
  namesDocument,
  readRecords,
  salvageName,
} from "./records";
import { NAME_KEYS } from "./key-names";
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

/** What is given under a name: a file's, a folder's or a key's. */
function* readNamed(place: Entry, value: Json, context: FormatContext): Iterable<Entry> {
  const [id, other] = context.matches(place.name);
  if (Array.isArray(value)) {
    const isOwnRecord = (item: Json) =>
      isRecord(item) && "output" in item && context.matches(String(item.id))[0] === id;
    const isUnnamed = id === undefined && place.name === place.file;
    const holdsRecord = (item: Json) =>
      isUnnamed ? namesDocument(item, context) : isOwnRecord(item);
    if (value.some(holdsRecord)) return yield* fromValues(value, place.file, context);
  }
  const own = fittingName(value, context);
  const namesAnother = own && (other !== undefined || context.matches(own.name)[0] !== id);
  // An `id` that the schema asks for is a value of the document, whatever else it fits.
  if (namesAnother && (id === undefined || !Shape.of(context.schemaOf(id)).declares(own.key)))
    yield { name: own.name, nameKey: own.key, file: place.file, value, isRecord: true };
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

/** Whether an object's keys are documents, going by its values, where the keys are not known. */
function holdsAnswers(value: JsonObject, file: string, context: FormatContext): boolean {
  const values = Object.values(value);
  const least = context.side === "truth" ? 1 : 2;
  if (values.length < least || values.some((each) => typeof each !== "object")) return false;
  const shapes = context.schemas().map(Shape.of);
  if (context.folderOwner(file) || shapes.some((shape) => shape.countKnown(value))) return false;
  const fits = (each: Json) => shapes.some((shape) => shape.fit(each) || shape.fitsRows(each));
  const isRecords = (each: Json) => listAt(each).some(isRecord);
  return values.filter(fits).length * 2 > values.length && !values.some(isRecords);
}

/** The entries of an object that holds many documents: under their ids, or as records. */
function readCollection(value: JsonObject, file: string, context: FormatContext) {
  const members = Object.entries(value);
  const values = Object.values(value);
  const isOne = (each: Json) => namesDocument(each, context);
  const byKey = () =>
    members.flatMap(([name, each]) => [...readNamed({ name, file }, each, context)]);
  if (members.filter(([key]) => context.matches(key).length).length * 2 > members.length)
    return byKey();
  const fitsName = (each: Json) => [each].flat().some((item) => fittingName(item, context));
  if (!values.some(fitsName) && holdsAnswers(value, file, context)) return byKey();
  // The rows of one document's answer may have ids too.
  const isListed = context.folderOwner(file) === undefined ? isOne : isRecord;
  const lists = values.map(listAt).filter((list) => list.some(isListed));
  if (lists.length) return fromValues(lists.flat(), file, context);
  if (values.length && values.every(isListed)) return fromValues(values, file, context);
  refuseColumns(value, file, context);
  const isKeyed = context.side === "truth" && values.length > 1 && values.every(isObject);
  return isKeyed ? byKey() : undefined;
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
