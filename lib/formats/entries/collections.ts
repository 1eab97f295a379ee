// The ways in which one JSON value holds a document, or many.
import { UserError } from "../../errors";
import { isObject, type Json, type JsonObject } from "../../json/value";
import { holdsAnswer } from "../predictions/answer/find";
import { Shape } from "../predictions/answer/shape";
import { listAt, objectAt } from "../predictions/loose";
import { isTruthKey, NAME_KEYS } from "./key-names";
import { fittingName, fromValues, isRecord, namesDocument } from "./records";
import { FLAGS, type Entry, type FormatContext } from "./types";

/** What is given under a name: a file's, a folder's or a key's. */
export function* readNamed(place: Entry, value: Json, context: FormatContext): Iterable<Entry> {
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

/** Whether most of an object's keys name documents. */
function isKeyedByDocument(value: JsonObject, { matches }: FormatContext): boolean {
  const keys = Object.keys(value);
  return keys.filter((key) => matches(key).length).length * 2 > keys.length;
}

/** Answers under their documents' names, and not timings or scores. */
function isKeyedPart(key: string, value: JsonObject, file: string, context: FormatContext) {
  const part = value[key];
  if (!isObject(part)) return false;
  if (context.side === "truth" && isTruthKey(key, value) && holdsAnswers(part, file, context))
    return true;
  const holds = ([name, each]: [string, Json]) => {
    const [id] = context.matches(name);
    const entry = { name, file, value: each };
    return id !== undefined && holdsAnswer(entry, Shape.of(context.schemaOf(id)), context.side);
  };
  return isKeyedByDocument(part, context) && Object.entries(part).some(holds);
}

/** Which of the keys that hold many documents are read. A file may hold both sides, or several runs. */
function ownParts(keys: string[], value: JsonObject, file: string, context: FormatContext) {
  const { side, answerPath } = context;
  if (answerPath && keys.includes(answerPath)) return [answerPath];
  const copies = keys.filter((key) => isTruthKey(key, value));
  if (side === "truth") return copies.length ? copies : keys;
  for (const key of copies)
    context.report({ file, message: `Passed over: "${key}" is named like ground truth.` });
  return keys.filter((key) => !copies.includes(key));
}

/** The entries of an object that holds many documents: under their ids, or as records. */
export function readCollection(value: JsonObject, file: string, context: FormatContext) {
  const values = Object.values(value);
  const isOne = (each: Json) => namesDocument(each, context);
  const byKey = (keyed: Json | undefined) =>
    Object.entries(objectAt(keyed)).flatMap(([name, each]) => [
      ...readNamed({ name, file }, each, context),
    ]);
  if (isKeyedByDocument(value, context)) return byKey(value);
  const fitsName = (each: Json) => [each].flat().some((item) => fittingName(item, context));
  if (!values.some(fitsName) && holdsAnswers(value, file, context)) return byKey(value);
  // The rows of one document's answer may have ids too.
  const isListed = context.folderOwner(file) === undefined ? isOne : isRecord;
  const parts = Object.keys(value).filter(
    (key) => listAt(value[key]).some(isListed) || isKeyedPart(key, value, file, context),
  );
  if (parts.length) {
    const own = ownParts(parts, value, file, context);
    const records = own.flatMap((key) => listAt(value[key]));
    if (records.length) return fromValues(records, file, context);
    if (own.length < 2) return own.flatMap((key) => byKey(value[key]));
    throw new UserError(
      "bad_input",
      `${file} has documents under both "${own[0]}" and "${own[1]}". Pick one (${FLAGS[context.side].answerPath}).`,
    );
  }
  if (values.length && values.every(isListed)) return fromValues(values, file, context);
  refuseColumns(value, file, context);
  const isKeyed = context.side === "truth" && values.length > 1 && values.every(isObject);
  return isKeyed ? byKey(value) : undefined;
}
