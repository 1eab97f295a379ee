import { isObject, type Json, type JsonObject } from "../../../json/value";
import { NAME_KEYS } from "../../entries/key-names";
import { linesOf, readBytes, type SourceFile } from "../../disk/files";
import { requireJson } from "../../parsing/json-text";
import { readTables } from "../../sheets/table";
import { readPageCount, readText } from "../document";

/** What a list beside the documents says of one. */
export interface Listed {
  name: string;
  title?: string;
  pages?: number;
  tags: string[];
}

const PAGE_KEYS = ["pages", "num_pages", "page_count"];
const AXES = {
  language: ["language", "lang"],
  file_type: ["file_type", "filetype", "ftype"],
  domain: ["domain"],
  type: ["type", "doc_type", "document_type"],
  category: ["category"],
};

const snakeCase = (heading: string) =>
  heading
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");

function readRows(file: SourceFile): Json[] {
  if (/\.[ct]sv$/i.test(file.name)) {
    const isHeader = (headings: string[]) =>
      headings.some((each) => NAME_KEYS.includes(snakeCase(each)));
    const [table] = readTables(file, (headings) => headings.length > 1 && isHeader(headings));
    return (table?.rows ?? []).map(({ cells }) =>
      Object.fromEntries(table!.header.cells.map((heading, at) => [heading, cells[at] ?? ""])),
    );
  }
  if (/\.jsonl$/i.test(file.name))
    return [...linesOf(file)].map((range) =>
      requireJson(readBytes(file, range), `${file.name}, line ${range.line}`),
    );
  const value = requireJson(readBytes(file), file.name);
  const rows = isObject(value) && Array.isArray(value.documents) ? value.documents : value;
  if (!isObject(rows)) return [rows].flat();
  return Object.entries(rows).map(([id, row]) => (isObject(row) ? { id, ...row } : null));
}

function readRow(row: JsonObject, where: string): Listed[] {
  const values = new Map(Object.entries(row).map(([key, value]) => [snakeCase(key), value]));
  const first = (keys: string[]) =>
    keys.map((key) => values.get(key) ?? "").find((value) => value !== "");
  const texts = (value: Json | undefined) =>
    [value ?? []].flat().map((each) => readText(each, `${where}: a name or a tag`).trim());
  const [name] = texts(first(NAME_KEYS.filter((key) => typeof values.get(key) !== "object")));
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
