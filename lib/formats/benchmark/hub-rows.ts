import { UserError } from "../../errors";
import { isObject, type Json, type JsonObject } from "../../json/value";
import { withoutExtension } from "../disk/file-kinds";
import { linesOf, readBytes, type LineRange, type SourceFile } from "../disk/files";
import { folderOf, lastStep } from "../disk/paths";
import { requireJson } from "../parsing/json-text";
import { isRecord } from "../entries/records";
import { fileFinder, toDocument } from "./document";
import { readRules } from "./rules";
import type { BenchmarkDocument, Layout } from "./types";

const LENGTH_SPLIT = /^(short|medium|long)$/i;
/** Any other split is one of ExtractBench Pro's challenges, whose names have changed before. */
const USUAL_SPLIT = /^(short|medium|long|train|test|dev|val|validation|data|rows|gold)$/i;

const isBlank = (bytes: Buffer) => bytes.length < 100 && !bytes.toString().trim();

function checkRow(row: Json, where: string): JsonObject {
  if (!isObject(row) || typeof (row.pdf ?? row.id) !== "string") {
    throw new UserError(
      "bad_input",
      `${where} must be an object with id, pdf, data_schema and expected_output.`,
    );
  }
  return row;
}

/** Results may quote the schema that they were asked for, but not as a key of their own. */
function startsWithRow(file: SourceFile): boolean {
  for (const range of linesOf(file)) {
    const bytes = readBytes(file, range);
    if (isBlank(bytes)) continue;
    if (!bytes.includes('"data_schema"')) return false;
    const row = requireJson(bytes, `${file.name}, line ${range.line}`);
    return isObject(row) && "data_schema" in row && !("output" in row);
  }
  return false;
}

/** The name of the split that a file holds, if it holds one. */
function splitOf(file: SourceFile): string | undefined {
  if (!/\.jsonl$/i.test(file.name)) return undefined;
  const stem = withoutExtension(lastStep(file.name));
  if (LENGTH_SPLIT.test(stem)) return stem.toLowerCase();
  return startsWithRow(file) ? stem : undefined;
}

function readDocument(id: string, split: string, source: Buffer, where: string): BenchmarkDocument {
  const row = checkRow(requireJson(source, where), where);
  const inner = (key: string): Json | undefined =>
    typeof row[key] === "string" ? requireJson(row[key] || "null", `${where}, ${key}`) : row[key];
  const challenge = USUAL_SPLIT.test(split) ? [] : [`challenge:${split}`];
  return toDocument(id, where, {
    schema: inner("data_schema"),
    gold: inner("expected_output"),
    rules: readRules(inner("field_rules"), where),
    tags: [inner("tags") ?? [], challenge].flat(),
  });
}

/**
 * The split files of llamaindex/ExtractBench and ExtractBenchPro, whose rows hold JSON inside
 * strings.
 */
export const hubRows: Layout = {
  name: "Hugging Face rows",
  timeLimitSeconds: 1800,
  find(files) {
    const find = fileFinder(files);
    function entryAt(file: SourceFile, split: string, range: LineRange) {
      const bytes = readBytes(file, range);
      if (isBlank(bytes)) return [];
      const where = `${file.name}, line ${range.line}`;
      const row = requireJson(bytes, where);
      // Predictions for a split are often named after it.
      if (isObject(row) && !("data_schema" in row) && (isRecord(row) || "request" in row))
        return [];
      const { pdf, id: name } = checkRow(row, where);
      const path = String(pdf ?? name);
      const stem = lastStep(path).replace(/\.(pdf|png|jpe?g|tiff?)$/i, "");
      const id = `${split}/${stem}`.normalize("NFC");
      return {
        id,
        file: find(folderOf(file.name) + path),
        source: () => [readBytes(file, range)],
        read: ([source]: Buffer[]) => readDocument(id, split, source!, where),
      };
    }
    const entries = files.flatMap((file) => {
      const split = splitOf(file);
      return split ? [...linesOf(file)].flatMap((range) => entryAt(file, split, range)) : [];
    });
    return { entries };
  },
};
