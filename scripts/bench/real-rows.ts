// LongListBench's ground truth and Reducto's run on it, in a layout that any build can score.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { childField } from "../../lib/json/path";
import { isObject, typeOf, type Json, type JsonObject } from "../../lib/json/value";
import { SHARED_DATA } from "../../lib/testing/shared-data";

const GOLD = join(SHARED_DATA, "longlistbench/data/ground_truth");
const RUN = join(
  SHARED_DATA,
  "longlistbench/benchmarks/results/reducto_deep_extract_v3_strict_contract",
);

function flatEntries(record: JsonObject, above = ""): [string, Json][] {
  return Object.entries(record).flatMap(([key, value]) => {
    const name = childField(above, key).replace(".", "_");
    if (isObject(value)) return flatEntries(value, name);
    return [[name, Array.isArray(value) ? value.join("; ") : value]];
  });
}

function readRows(path: string): JsonObject[] {
  const records = JSON.parse(readFileSync(path, "utf8")) as JsonObject[];
  return records.map((record) => Object.fromEntries(flatEntries(record)));
}

/** The rows are made flat and given every key, as the published scorer needs them. */
export function realRows() {
  return readdirSync(GOLD).map((name) => {
    const gold = readRows(join(GOLD, name));
    const predicted = readRows(
      join(RUN, name.replace(".json", "_ocr_reducto_deep_extract_predicted.json")),
    );
    const keys = [...new Set(gold.flatMap(Object.keys))];
    const typesOf = (key: string) => [...new Set(gold.map((row) => typeOf(row[key] ?? null)))];
    const properties = Object.fromEntries(keys.map((key) => [key, { type: typesOf(key) }]));
    const filled = (row: JsonObject) =>
      Object.fromEntries(keys.map((key) => [key, row[key] ?? null]));
    return {
      list: { type: "array", items: { type: "object", properties } },
      gold: gold.map(filled),
      predicted: predicted.map(filled),
    };
  });
}
