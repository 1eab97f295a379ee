// The schema of files in the plain layout that have none under a usual name.
import { isUserError } from "../../../errors";
import { isObject, type Json, type JsonObject } from "../../../json/value";
import { folderOf } from "../../disk/paths";
import { isAnswerName, isTruthName, NAME_KEYS } from "../../entries/key-names";
import { linesOf, readBytes, type SourceFile } from "../../disk/files";
import { parseJsonBytes } from "../../parsing/json-text";
import { checkShape } from "../../disk/limits";
import { parseModelText } from "../../predictions/answer/model-text";
import { Shape } from "../../predictions/answer/shape";
import { serviceOf } from "../../predictions/services";
import { isAnySheet, isSheet } from "../../sheets/table";
import { INFO_FILE } from "../info";
import { withTruthFound } from "../plain/find-truth";
import { isGold, roleOf, sortFiles } from "../plain/parts";
import type { TruthPicks } from "../types";
import { readSchema } from "../schema";
import { schemaOfExamples } from "./from-examples";
import { schemaOfTable, tablesOf } from "./from-sheet";

const MAX_EXAMPLES = 50;

export interface FoundSchema {
  schema: JsonObject;
  file: SourceFile;
  /** It was worked out from the file, which is not itself a schema. */
  isProposed: boolean;
}

/** The first values in a file of JSON or JSON Lines. What cannot be read is no example. */
function valuesIn(file: SourceFile): Json[] {
  const values: Json[] = [];
  const ranges = /\.(json|txt)$/i.test(file.name) ? [undefined] : linesOf(file);
  for (const range of ranges) {
    const parsed = parseJsonBytes(readBytes(file, range), file.name);
    if (parsed.broken) break;
    checkShape(parsed.value, file.name);
    values.push(parsed.value);
    if (values.length === MAX_EXAMPLES) break;
  }
  return values;
}

function asSchema(file: SourceFile): JsonObject | undefined {
  try {
    const schema = readSchema(valuesIn(file)[0], file.name);
    // An answer may have a field that is called `properties`, but will not also say this.
    return schema.type === "object" || "$schema" in schema || "$defs" in schema
      ? schema
      : undefined;
  } catch (error) {
    if (!isUserError(error)) throw error;
  }
}

/**
 * With no schema to search by, only a known service or a usual wrapper says where the answer is.
 */
function answerIn(value: Json | undefined): Json | undefined {
  if (typeof value === "string") {
    const parsed = parseModelText(value, "The example");
    return parsed.broken || typeof parsed.value === "string" ? undefined : parsed.value;
  }
  if (!isObject(value)) return value;
  const service = serviceOf(value);
  if (service) return answerIn(service.read(value, Shape.of({})).output);
  const holders = Object.keys(value).filter((key) => {
    const inner = value[key];
    return isObject(inner) || (typeof inner === "string" && inner.startsWith("{"));
  });
  const wrapper =
    holders.find(isTruthName) ?? holders.find((key) => key === "data" || isAnswerName(key));
  return wrapper ? answerIn(value[wrapper]) : value;
}

function fromExamples(files: SourceFile[], isTruth = false): FoundSchema | undefined {
  const [first] = files;
  if (!first) return undefined;
  // Two vendors' outputs would not make one schema.
  const together = isTruth
    ? files
    : files.filter(({ name }) => folderOf(name) === folderOf(first.name));
  const isRecords = (file: SourceFile) => !/\.(json|txt)$/i.test(file.name);
  const withoutId = (record: JsonObject) => {
    const idKey = NAME_KEYS.find((key) => key in record);
    return Object.fromEntries(Object.entries(record).filter(([key]) => key !== idKey));
  };
  const examples = together.slice(0, MAX_EXAMPLES).flatMap((file) =>
    valuesIn(file)
      .flat()
      .map((value) => answerIn(isRecords(file) && isObject(value) ? withoutId(value) : value))
      .filter((answer) => isObject(answer) && Object.keys(answer).length > 0),
  ) as Json[];
  if (!examples.length) return undefined;
  return { schema: schemaOfExamples(examples), file: first, isProposed: true };
}

function fromSheet(file: SourceFile | undefined): FoundSchema | undefined {
  const [table] = file ? tablesOf(file) : [];
  const schema = table && schemaOfTable(table);
  return schema && { schema, file: file!, isProposed: true };
}

const jsonAmong = (files: SourceFile[]) =>
  files.filter(({ name }) => /\.(json|jsonl|ndjson)$/i.test(name) && !INFO_FILE.test(name));

/** A schema under a name of its own, such as `Invoice.json`. */
export function findStraySchema(files: SourceFile[]): FoundSchema | undefined {
  const strays = jsonAmong(files).filter(({ name }) => !roleOf(name));
  const likelyFirst = strays.toSorted(
    (a, b) => a.name.split("/").length - b.name.split("/").length,
  );
  for (const file of likelyFirst.slice(0, MAX_EXAMPLES)) {
    const schema = asSchema(file);
    if (schema) return { schema, file, isProposed: false };
  }
}

/** From ground truth in JSON, else from an example output, else from a sheet's columns. */
export function proposeSchema(
  files: SourceFile[],
  picks: TruthPicks = {},
): FoundSchema | undefined {
  const { parts } = withTruthFound(files, sortFiles(files), picks.truthFiles);
  const truth = parts.filter(isGold).map(({ file }) => file);
  return (
    fromExamples(
      truth.filter(({ name }) => !isAnySheet(name)),
      true,
    ) ??
    fromExamples(jsonAmong(files).filter(({ name }) => !roleOf(name))) ??
    fromSheet(truth.find(({ name }) => isSheet(name)))
  );
}
