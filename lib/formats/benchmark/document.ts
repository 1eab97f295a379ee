import { UserError } from "../../errors";
import { isObject, type Json } from "../../scoring/json";
import type { FieldRule } from "../../scoring/types";
import type { SourceFile } from "../files";
import { checkShape } from "../limits";
import { normalizeTags } from "../tags";
import type { BenchmarkDocument } from "./types";

interface Parts {
  schema: Json | undefined;
  gold: Json | undefined;
  rules: FieldRule[];
  tags: Json | undefined;
}

export function toDocument(id: string, file: string, { schema, gold = null, rules, tags }: Parts): BenchmarkDocument {
  if (!isObject(schema))
    throw new UserError("bad_input", `${file} has no schema: data_schema must be a JSON Schema object.`);
  checkShape(schema, file);
  checkShape(gold, file);
  return { id, schema, gold, rules, tags: normalizeTags([tags ?? []].flat().map(String)) };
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
