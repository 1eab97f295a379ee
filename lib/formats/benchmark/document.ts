import { UserError } from "../../errors";
import { isObject, type Json } from "../../json/value";
import type { FieldRule } from "../../scoring";
import type { SourceFile } from "../files";
import { checkShape } from "../limits";
import { normalizeTags } from "../tags";
import { checkStorable } from "../text";
import type { BenchmarkDocument } from "./types";

interface Parts {
  schema: Json | undefined;
  gold: Json | undefined;
  rules: FieldRule[];
  tags: Json | undefined;
}

/** A tag, a label or the like. A number passes for its digits. */
export function readText(value: Json, what: string): string {
  if (typeof value === "object") throw new UserError("bad_input", `${what} must be text.`);
  return checkStorable(String(value), what);
}

export function toDocument(
  id: string,
  file: string,
  { schema, gold = null, rules, tags }: Parts,
): BenchmarkDocument {
  if (!isObject(schema))
    throw new UserError(
      "bad_input",
      `${file} has no schema: data_schema must be a JSON Schema object.`,
    );
  checkShape(schema, file);
  checkShape(gold, file);
  const texts = [tags ?? []].flat().map((tag) => readText(tag, `${file}: a tag`).trim());
  return { id, schema, gold, rules, tags: normalizeTags(texts.filter(Boolean)) };
}

/** Finds a file by name, whatever its letter case or Unicode form. */
export function fileFinder(files: SourceFile[]): (name: string) => SourceFile | undefined {
  const loose = (name: string) => name.normalize("NFC").toLowerCase();
  const byName = new Map([
    ...files.map((file) => [loose(file.name), file] as const),
    ...files.map((file) => [file.name, file] as const),
  ]);
  return (name) => byName.get(name) ?? byName.get(loose(name));
}

export const folderOf = (name: string) => name.slice(0, name.lastIndexOf("/") + 1);
