import { UserError } from "../../../errors";
import { isNumber, isObject, stringifyJson, type Json, type JsonObject } from "../../../json/value";
import { propertiesOf, rootBranches } from "../../../scoring";
import { headOf, linesOf, readBytes, type SourceFile } from "../../files";
import { parseJsonBytes, requireJson, requireUniqueKeys } from "../../json-text";
import { checkShape } from "../../limits";
import { ID_KEYS } from "./parts";
import type { Gold, KeyOf } from "./types";

export const ANSWER_KEYS = [
  "output",
  "expected_output",
  "gold",
  "ground_truth",
  "expected",
  "labels",
  "label",
  "data",
];
const EXAMPLE = '{"id": "0017", "output": {"total": 12.5}}';

const idKeyOf = (record: JsonObject) =>
  ID_KEYS.find((key) => typeof record[key] === "string" || isNumber(record[key]));

const startsList = (file: SourceFile) => /^\s*\[/.test(headOf(file).toString());

/** Tells a `gold.json` for all documents from one document's gold that happens to be a list. */
export function isListOfRecords(file: SourceFile): boolean {
  if (!startsList(file)) return false;
  const [first] = requireJson(readBytes(file), file.name) as Json[];
  return isObject(first) && !!idKeyOf(first) && ANSWER_KEYS.some((key) => isObject(first[key]));
}

/** The gold is under a key such as `output`, or else is the record's own fields. */
function goldIn(record: JsonObject, schema: Json, where: string): Json {
  const declared = propertiesOf(rootBranches(schema));
  const key = ANSWER_KEYS.find(
    (each) => each in record && (each === "output" || !declared.has(each)),
  );
  if (key) {
    const gold = record[key]!;
    return typeof gold === "string" ? requireUniqueKeys(gold || "null", `${where}, ${key}`) : gold;
  }
  const own = [idKeyOf(record), "tags"];
  const fields = Object.entries(record).filter(
    ([name]) => declared.has(name) || !own.includes(name),
  );
  if (fields.some(([name]) => declared.has(name))) return Object.fromEntries(fields);
  throw new UserError(
    "bad_input",
    `${where} has neither an "output" nor any of the schema's fields. Write it as ${EXAMPLE}.`,
  );
}

function toGold(source: () => Buffer, where: string, keyOf: KeyOf): Gold {
  const parsed = parseJsonBytes(source(), where);
  if (parsed.broken) throw new UserError("bad_input", `${where}: ${parsed.broken.detail}.`);
  const record = parsed.value;
  const idKey = isObject(record) && idKeyOf(record);
  if (!idKey)
    throw new UserError("bad_input", `${where} names no document. Write it as ${EXAMPLE}.`);
  return {
    key: keyOf(String(record[idKey]).trim()),
    where,
    // Among a record's own fields, `tags` may be one of the schema's.
    tags: ANSWER_KEYS.some((key) => isObject(record[key])) ? record.tags : undefined,
    source,
    read: (bytes, schema) => goldIn(requireUniqueKeys(bytes, where) as JsonObject, schema, where),
  };
}

/** Records, one a line or in one list. */
export function readGoldRecords(file: SourceFile, keyOf: KeyOf): Gold[] {
  if (startsList(file)) {
    const records = requireUniqueKeys(readBytes(file), file.name) as Json[];
    checkShape(records, file.name);
    return records.map((record, at) =>
      toGold(() => Buffer.from(stringifyJson(record)), `${file.name}, item ${at + 1}`, keyOf),
    );
  }
  return [...linesOf(file)].flatMap((range) => {
    const source = () => readBytes(file, range);
    const isBlank = range.end - range.start < 100 && !source().toString().trim();
    return isBlank ? [] : toGold(source, `${file.name}, line ${range.line}`, keyOf);
  });
}
