import { UserError } from "../../errors";
import type { Json } from "../../json/value";
import type { FieldRule } from "../../scoring";
import type { SourceFile } from "../disk/files";
import { checkShape } from "../disk/limits";
import { loose } from "../disk/paths";
import { readNumber } from "../parsing/places";
import { normalizeTags } from "../names/tags";
import { checkStorable } from "../parsing/text";
import { readSchema } from "./schema";
import type { BenchmarkDocument } from "./types";
import { unwrapGold } from "./unwrap-gold";

interface Parts {
  schema: Json | undefined;
  gold: Json | undefined;
  rules: FieldRule[];
  tags: Json | undefined;
  title?: Json;
  pages?: Json;
}

const MAX_PAGES = 1_000_000;

/** A tag, a label or the like. A number passes for its digits. */
export function readText(value: Json, what: string): string {
  if (typeof value === "object") throw new UserError("bad_input", `${what} must be text.`);
  return checkStorable(String(value), what);
}

export function readPageCount(value: Json | undefined, where: string): number | undefined {
  if (value === undefined || value === null) return undefined;
  const pages = readNumber(value);
  if (pages !== null && Number.isInteger(pages) && pages >= 0 && pages <= MAX_PAGES)
    return pages || undefined;
  throw new UserError("bad_input", `${where}: pages must be a whole number, such as 3.`);
}

export function toDocument(
  id: string,
  file: string,
  { schema, gold = null, rules, tags, title, pages }: Parts,
): BenchmarkDocument {
  const declared = readSchema(schema, file);
  checkShape(gold, file);
  const texts = [tags ?? []].flat().map((tag) => readText(tag, `${file}: a tag`).trim());
  const document: BenchmarkDocument = {
    id,
    schema: declared,
    gold,
    rules,
    tags: normalizeTags(texts.filter(Boolean)),
  };
  // The paths of rules would no longer fit.
  const unwrapped = rules.length ? undefined : unwrapGold(gold, declared);
  if (unwrapped) {
    document.gold = unwrapped.gold;
    document.unwrappedFrom = unwrapped.from;
  }
  if (typeof title === "string" && title) document.title = readText(title, `${file}: the title`);
  if (typeof pages === "number") document.pages = readPageCount(pages, file);
  return document;
}

/** Finds a file by name, whatever its letter case or Unicode form. */
export function fileFinder(files: SourceFile[]): (name: string) => SourceFile | undefined {
  const byName = new Map([
    ...files.map((file) => [loose(file.name), file] as const),
    ...files.map((file) => [file.name, file] as const),
  ]);
  return (name) => byName.get(name) ?? byName.get(loose(name));
}
