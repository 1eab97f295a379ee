import { isUserError } from "../../../errors";
import { isObject, sameJson, type Json, type JsonObject } from "../../../json/value";
import { checkShape, limit, pastLimit } from "../../disk/limits";
import type { SheetRows } from "../../sheets/types";
import { stated } from "../loose";
import { isPredictionName, isTruthKey, NAME_KEYS, type Side } from "../../entries/key-names";
import type { Entry } from "../../entries/types";
import { serviceOf } from "../services";
import type { Service } from "../services/service";
import { readBeside, RECORD_KEYS, usageBeside, within } from "./beside";
import { follow } from "./follow";
import { isAnswerList } from "./lists";
import { parseModelText, startsLikeJson } from "./model-text";
import { searchBelow } from "./search";
import type { Shape } from "./shape";
import type { Found, Search } from "./types";

function readText(text: string, search: Search, depth: number): Found {
  let repeatedKey: string | undefined;
  const parsed = parseModelText(text, search.what, ({ key }) => (repeatedKey = key));
  if (parsed.broken) return { broken: parsed.broken };
  const { value } = parsed;
  const isPlain = value === null || (typeof value === "string" && !startsLikeJson(value));
  return { repeatedKey, ...(isPlain ? { output: value } : peel(value, search, depth + 1)) };
}

function readResponse(
  service: Service,
  response: JsonObject,
  search: Search,
  depth: number,
): Found {
  const { name: format, isVerbatim } = service;
  if (!isVerbatim) checkShape(response, search.what);
  const reading = within(usageBeside(response), service.read(response, search.shape));
  if (reading.error || reading.isCutOff) return { ...reading, format };

  // A path could lead to a person's corrections.
  const chosen = service.isReviewed?.(response) ? undefined : follow(response, search);
  if (chosen) {
    const inner = atAnswerPath(chosen, search, depth);
    // The service's citations are for its own answer.
    const citations = chosen.value === reading.output ? reading.citations : undefined;
    return { ...within({ ...reading, citations }, inner), format };
  }
  const { output } = reading;
  if (isVerbatim && typeof output === "object" && output) return { ...reading, format, isVerbatim };
  return { ...within(reading, peel(output, search, depth + 1)), format };
}

function atAnswerPath(
  { value, wrappers }: { value: Json; wrappers: JsonObject[] },
  search: Search,
  depth: number,
): Found {
  const { shape, answerPath } = search;
  const exact = peel(value, { ...search, answerPath: "$" }, depth + 1);
  // A path may stop at a wrapper, such as one system's among several.
  const isWrapped = shape.keys.length > 0 && isObject(exact.output) && !shape.fit(exact.output);
  const inner = isWrapped ? peel(value, { ...search, answerPath: undefined }, depth + 1) : exact;
  const place = inner.place ? `${answerPath}.${inner.place}` : answerPath;
  const found = wrappers.reduceRight((each, wrapper) => within(readBeside(wrapper), each), inner);
  return { format: "Wrapped JSON", ...found, place, isAtAnswerPath: true };
}

/** Takes off one layer after another: a model's text, a service's response, an unknown wrapper. */
function peel(value: Json | undefined, search: Search, depth: number): Found {
  if (depth > limit("depth")) throw pastLimit("depth", search.what);
  const { shape } = search;
  if (value === undefined || value === null || Number.isNaN(value))
    return readText("", search, depth);
  if (typeof value === "string") return readText(value, search, depth);
  if (typeof value !== "object") return { output: value };

  const isPlain = Array.isArray(value)
    ? isAnswerList(value, shape)
    : shape.countKnown(value) === Object.keys(value).length;
  const service = !isPlain && isObject(value) && serviceOf(value);
  if (service) return readResponse(service, value, search, depth);
  const chosen = follow(value, search);
  if (chosen) return atAnswerPath(chosen, search, depth);
  if (isPlain || search.answerPath === "$") return { output: value };
  return searchBelow(value, search, (response) => peel(response, search, depth + 1));
}

/** Whether an object has a record's `output` or `error`, and not a schema's keys of those names. */
function isWrapper(value: JsonObject, shape: Shape): boolean {
  const key = ["output", "error"].find((each) => each in value);
  if (!key || shape.declares(key)) return false;
  const others = Object.keys(value).filter((each) => each !== "id" && !RECORD_KEYS.includes(each));
  if (others.some((each) => shape.declares(each))) return false;
  return shape.keys.length > 0 || !others.length || "id" in value;
}

/** A record without an `output` has its answer under another key, or among its own. */
function readFlatRecord(record: JsonObject, search: Search, nameKey?: string): Found {
  const { shape } = search;
  const isName = (key: string) =>
    key === "request" || key === nameKey || (NAME_KEYS.includes(key) && !isObject(record[key]));
  const isOwn = (key: string) => !shape.declares(key) && (RECORD_KEYS.includes(key) || isName(key));
  const isCopy = (key: string) =>
    search.side !== "truth" &&
    !search.answerPath &&
    !shape.declares(key) &&
    isTruthKey(key, record);
  const members = Object.entries(record).filter(([key]) => !isCopy(key));
  const own = Object.fromEntries(members.filter(([key]) => isOwn(key)));
  const rest = Object.fromEntries(members.filter(([key]) => !isOwn(key)));
  // With none of the schema's other keys beside it, an `error` is the record's.
  if (shape.countKnown(rest) === Number(shape.declares("error")) + Number(shape.declares("id")))
    own.error = record.error ?? null;
  return within(readBeside(own), peel(stated(rest), search, 1));
}

/** In a data set for training, `output` is the ground truth, and a `prediction` is added beside it. */
function rivalOf(record: JsonObject, { output }: Found, search: Search): string | undefined {
  return Object.keys(record).find((key) => {
    const value = record[key];
    const isText = typeof value === "string";
    if (!(isText || typeof value === "object") || !isPredictionName(key)) return false;
    const other = peel(value, search, 1);
    // One that failed must not leave the ground truth to be scored in its place.
    if (other.broken) return other.broken.cause !== "other" || (isText && startsLikeJson(value));
    return search.shape.fit(other.output) > 0 && !sameJson(other.output, output);
  });
}

function readRecord(record: JsonObject, search: Search, nameKey?: string): Found {
  if (!("output" in record)) return readFlatRecord(record, search, nameKey);
  const beside = readBeside(record);
  if (beside.error) return beside;
  const chosen = follow(record, search);
  if (chosen) return atAnswerPath(chosen, search, 0);
  const found = within(beside, peel(record.output, search, 1));
  const rival =
    search.side === "truth" || search.answerPath ? undefined : rivalOf(record, found, search);
  return rival ? { ...usageBeside(record), tie: ["output", rival] } : found;
}

/** In ground truth, a key that is named for it wins over an `output` and over loose fields. */
function readNamedTruth(value: JsonObject, search: Search): Found | undefined {
  const { shape } = search;
  const mayHold = (each: Json) =>
    typeof each === "object" || (typeof each === "string" && (!each || startsLikeJson(each)));
  const named = Object.keys(value)
    .filter((key) => !shape.declares(key) && mayHold(value[key]!) && isTruthKey(key, value))
    .map((key) => {
      const found = peel(value[key], search, 1);
      const place = found.place ? `${key}.${found.place}` : key;
      return {
        ...found,
        place,
        fit: shape.fit(found.output) || Number(shape.fitsRows(found.output)),
      };
    });
  const [best, next] = named.sort((a, b) => b.fit - a.fit);
  if (!best) return undefined;
  if (best.fit && best.fit === next?.fit && !sameJson(best.output, next.output))
    return { tie: [best.place, next.place] };
  const looseFields = shape.countKnown(value) - Number("id" in value && shape.declares("id"));
  const isEmptyBeside = "output" in value && typeof best.output === "object" && !best.fit;
  return best.fit >= looseFields && !isEmptyBeside ? best : undefined;
}

function readValue({ value, isRecord, nameKey }: Entry, search: Search): Found {
  if (!isObject(value)) return peel(value, search, 0);
  const { shape, side, answerPath } = search;
  const isOurs = (isRecord || isWrapper(value, shape)) && !serviceOf(value);
  if (side === "truth" && !answerPath) {
    const named = readNamedTruth(value, search);
    if (named) return { format: isRecord ? "Records" : "Wrapped JSON", ...named };
    // What is nested under a stray key may fit better by chance.
    if (!isOurs && shape.countKnown(value)) return { output: value };
  }
  return isOurs
    ? { format: "Records", ...readRecord(value, search, nameKey) }
    : peel(value, search, 0);
}

/** A fault in one document's rows costs only that document. */
function readRows(rows: SheetRows, { shape }: Search): Found {
  try {
    const sheet = rows.read(shape.branches);
    return { ...sheet, sheet, format: "Sheet", isVerbatim: true };
  } catch (error) {
    if (!isUserError(error)) throw error;
    return { format: "Sheet", fault: error.message };
  }
}

/** Finds the answer, or the ground truth, in what a file holds for a document. */
export function findAnswer(entry: Entry, search: Search): Found {
  if (entry.rows) return readRows(entry.rows, search);
  const { shape, answerPath } = search;
  const found = readValue(entry, search);
  if (!answerPath || answerPath === "$" || found.isAtAnswerPath) return found;
  // An answer that needs no path may stand among ones that do. No other place is taken instead.
  const isBare = !found.place && shape.countKnown(found.output) > 0;
  return isBare ? found : { ...found, place: undefined, missedPath: answerPath };
}

/** Whether a file says anything of a document: an answer, or why there is none. */
export function holdsAnswer(entry: Entry, shape: Shape, side?: Side): boolean {
  const { output, error, isCutOff, tie } = findAnswer(entry, { shape, side, what: entry.file });
  const fits = Array.isArray(output) ? isAnswerList(output, shape) : shape.countKnown(output) > 0;
  const takesAnyKey = !shape.keys.length && !shape.forbidsObject;
  return fits || takesAnyKey || Boolean(error || isCutOff || tie);
}
