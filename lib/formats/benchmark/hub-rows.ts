import { UserError } from "../../errors";
import { isObject, type Json, type JsonObject } from "../../json/value";
import { linesOf, readBytes } from "../files";
import { requireJson } from "../json-text";
import { isRecord } from "../predictions/records";
import { fileFinder, folderOf, toDocument } from "./document";
import { readRules } from "./rules";
import type { Layout } from "./types";

const SPLIT = /(?:^|\/)(short|medium|long)\.jsonl$/i;

function readRow(bytes: Buffer, where: string): JsonObject {
  const row = requireJson(bytes, where);
  if (!isObject(row) || typeof (row.pdf ?? row.id) !== "string") {
    throw new UserError(
      "bad_input",
      `${where} must be an object with id, pdf, data_schema and expected_output.`,
    );
  }
  return row;
}

/**
 * `short.jsonl`, `medium.jsonl` and `long.jsonl` of llamaindex/ExtractBench, whose rows hold JSON
 * inside strings.
 */
export const hubRows: Layout = {
  find(files) {
    const find = fileFinder(files);
    return files.flatMap((file) => {
      const split = SPLIT.exec(file.name)?.[1]?.toLowerCase();
      if (!split) return [];
      return [...linesOf(file)].flatMap((range) => {
        const bytes = readBytes(file, range);
        if (bytes.length < 100 && !bytes.toString().trim()) return [];
        const where = `${file.name}, line ${range.line}`;
        const first = readRow(bytes, where);
        const path = String(first.pdf ?? first.id);
        // Predictions for a split are often named after it.
        if (!("data_schema" in first) && isRecord(first)) return [];
        const id = `${split}/${path.slice(folderOf(path).length).replace(/\.pdf$/i, "")}`.normalize(
          "NFC",
        );
        return {
          id,
          file: find(folderOf(file.name) + path),
          source: () => [readBytes(file, range)],
          read([source]: Buffer[]) {
            const row = readRow(source!, where);
            const inner = (key: string): Json | undefined =>
              typeof row[key] === "string"
                ? requireJson(row[key] || "null", `${where}, ${key}`)
                : row[key];
            const rules = readRules(inner("field_rules"), where);
            return toDocument(id, where, {
              schema: inner("data_schema"),
              gold: inner("expected_output"),
              rules,
              tags: inner("tags"),
            });
          },
        };
      });
    });
  },
};
