import { isObject, type Json, type JsonObject } from "../../../json/value";
import { readBytes, type SourceFile } from "../../files";
import { requireJson } from "../../json-text";
import { readPageCount, readText } from "../document";

/** What a list beside the documents says of one. */
export interface Listed {
  name: string;
  title?: string;
  pages?: number;
  tags: string[];
}

export const ID_KEYS = ["id", "doc_id", "document_id", "file", "filename", "file_name", "document"];
const PAGE_KEYS = ["pages", "num_pages", "page_count"];
const AXES = {
  language: ["language", "lang"],
  file_type: ["file_type", "filetype", "ftype"],
  domain: ["domain"],
  type: ["type", "doc_type", "document_type"],
  category: ["category"],
};

function readRows(file: SourceFile): Json[] {
  const value = requireJson(readBytes(file), file.name);
  const rows = isObject(value) && Array.isArray(value.documents) ? value.documents : value;
  if (!isObject(rows)) return [rows].flat();
  return Object.entries(rows).map(([id, row]) => (isObject(row) ? { id, ...row } : null));
}

function readRow(row: JsonObject, where: string): Listed[] {
  const values = new Map(
    Object.entries(row).map(([key, value]) => [
      key
        .trim()
        .toLowerCase()
        .replace(/[\s-]+/g, "_"),
      value,
    ]),
  );
  const first = (keys: string[]) =>
    keys.map((key) => values.get(key) ?? "").find((value) => value !== "");
  const texts = (value: Json | undefined) =>
    [value ?? []].flat().map((each) => readText(each, `${where}: a name or a tag`).trim());
  const [name] = texts(first(ID_KEYS));
  if (!name) return [];
  const tags = texts(first(["tags"])).flatMap((list) => list.split(/[,;]/));
  for (const [axis, keys] of Object.entries(AXES))
    tags.push(...texts(first(keys)).map((value) => `${axis}:${value}`));
  const [title] = texts(first(["title", "name"]));
  return [{ name, title, pages: readPageCount(first(PAGE_KEYS), `${where}, ${name}`), tags }];
}

/**
 * A file with such a name may be about something else, so rows that name no document are passed
 * over.
 */
export function readListing(file: SourceFile): Listed[] {
  return readRows(file).flatMap((row) => (isObject(row) ? readRow(row, file.name) : []));
}
