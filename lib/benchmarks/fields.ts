import { LRUCache } from "lru-cache";
import { documentsOf, type VersionInfo } from "./versions";
import { singleton } from "../singleton";
import { readChunks } from "../store/chunks";
import { runTask } from "./run-task";
import { keyOfField, type FieldWithRule } from "../gold/rules/matches";

export interface ListedField extends FieldWithRule {
  /** The keys of the stored schemas that have it. */
  schemas: string[];
}

const cache = singleton("fields", () => new LRUCache<string, ListedField[]>({ max: 30 }));

/** The fields of all a version's schemas. Where their rules differ, the first schema's is given. */
export async function fieldsOf(version: VersionInfo): Promise<ListedField[]> {
  const known = cache.get(version.id);
  if (known) return known;
  const keys = [...new Set((await documentsOf(version)).map(({ schemaKey }) => schemaKey))];
  const stored = await readChunks(keys);
  const schemas = keys.map((key) => stored.get(key)!);
  const lists = await runTask("listSchemaFields", schemas, { lane: "large" });
  const fields = new Map<string, ListedField>();
  lists.forEach((list, at) => {
    for (const field of list) {
      if (!fields.has(keyOfField(field))) fields.set(keyOfField(field), { ...field, schemas: [] });
      fields.get(keyOfField(field))!.schemas.push(keys[at]!);
    }
  });
  cache.set(version.id, [...fields.values()]);
  return [...fields.values()];
}
