import { documentsOf, type VersionInfo } from "./versions";
import { cacheOf } from "../runtime/cache";
import { readChunks } from "../store/chunks";
import { runTask } from "./run-task";
import { keyOfField, type FieldWithRule } from "../gold/rules/matches";

export interface ListedField extends FieldWithRule {
  /** The keys of the stored schemas that have it. */
  schemas: string[];
}

const cached = cacheOf<ListedField[]>("fields", 30);

async function readFields(version: VersionInfo): Promise<ListedField[]> {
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
  return [...fields.values()];
}

/** The fields of all a version's schemas. Where their rules differ, the first schema's is given. */
export const fieldsOf = (version: VersionInfo) => cached([version.id], () => readFields(version));
