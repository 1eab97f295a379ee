// Which documents share their fields.
import { cacheOf } from "../runtime/cache";
import { plural } from "../display";
import { axisOf, kindIn, tagLabel } from "../formats/names/tags";
import { groupBy } from "../group-by";
import { readChunks } from "../store/chunks";
import type { Benchmark } from "../store/generated/client";
import { runTask } from "./run-task";
import type { DocumentInfo } from "./versions";

/** The fields of a kind of document that has no document yet. A document's own lie in its row. */
export type WaitingFields = { kind: string; schemaKey: string; schemaKeys: number };

/**
 * The documents of one kind that have the same fields. Their rules may differ, as where a sheet of
 * ground truth has no column for some. `schemaKey` is that of the schema which scores the most.
 */
export interface FieldSet extends WaitingFields {
  /** Names it in an address, and outlives a change of its fields. */
  id: string;
  label: string;
  documents: string[];
}

type Described = Pick<DocumentInfo, "name" | "tags" | "schemaKey" | "schemaKeys">;

export const waitingFieldsOf = ({ waitingFields }: Pick<Benchmark, "waitingFields">) =>
  waitingFields as WaitingFields[];

/** For documents that their kind does not tell from others: a type that they share, or the first. */
function describe([first, ...others]: Described[]): string {
  const isShared = (tag: string) => others.every(({ tags }) => tags.includes(tag));
  const type = first!.tags.find((tag) => axisOf(tag) === "type" && isShared(tag));
  if (type) return tagLabel(type, {});
  return others.length ? `${first!.name} and ${plural(others.length, "other")}` : first!.name;
}

const cachedOutlines = cacheOf<{ table: string; scored: number }[]>("outlines of schemas", 200);

/** Only schemas with as many fields as another need to be read. */
async function outlinesOf(documents: Described[]) {
  const counts = new Map(documents.map(({ schemaKey, schemaKeys }) => [schemaKey, schemaKeys]));
  const alike = [...groupBy([...counts.keys()], (key) => `${counts.get(key)}`).values()];
  const keys = alike.filter(({ length }) => length > 1).flat();
  if (!keys.length) return new Map<string, never>();
  const outlines = await cachedOutlines(keys, async () => {
    const stored = await readChunks(keys);
    return runTask(
      "outlineSchemas",
      keys.map((key) => stored.get(key)!),
      { lane: "pages" },
    );
  });
  return new Map(keys.map((key, at) => [key, outlines[at]!]));
}

async function setsOfKind(
  kind: string,
  documents: Described[],
  unnamed: string,
): Promise<FieldSet[]> {
  const outlines = await outlinesOf(documents);
  const tableOf = ({ schemaKey }: Described) => outlines.get(schemaKey)?.table || schemaKey;
  const scoredIn = ({ schemaKey }: Described) => outlines.get(schemaKey)?.scored ?? 0;
  const groups = [...groupBy(documents, tableOf).values()];
  return groups.map((group, at) => {
    const { name } = group[0]!;
    const { schemaKey, schemaKeys } = group.reduce((best, each) =>
      scoredIn(each) > scoredIn(best) ? each : best,
    );
    const label = groups.length > 1 ? [kind, describe(group)] : [kind || unnamed];
    return {
      id: at ? `document:${name}` : `kind:${kind}`,
      label: label.filter(Boolean).join(": "),
      documents: group.map((each) => each.name),
      kind,
      schemaKey,
      schemaKeys,
    };
  });
}

/** Named kinds come first. There is always one set, even if it has no document and no field. */
export async function fieldSetsOf(
  benchmark: Pick<Benchmark, "waitingFields">,
  documents: Described[],
): Promise<FieldSet[]> {
  const byKind = groupBy(documents, ({ tags }) => kindIn(tags));
  const waiting = waitingFieldsOf(benchmark);
  const unnamed = byKind.size + waiting.length > 1 ? "Other documents" : "All documents";
  const withoutDocuments = (fields: WaitingFields) => ({
    ...fields,
    id: `kind:${fields.kind}`,
    label: fields.kind || unnamed,
    documents: [],
  });
  const sets: FieldSet[] = waiting.map(withoutDocuments);
  for (const [kind, ofKind] of byKind) sets.push(...(await setsOfKind(kind, ofKind, unnamed)));
  if (!sets.length) return [withoutDocuments({ kind: "", schemaKey: "", schemaKeys: 0 })];
  return sets.sort((a, b) => Number(!a.kind) - Number(!b.kind) || a.kind.localeCompare(b.kind));
}

/** A set can also be named by any of its documents. */
export const findFieldSet = (sets: FieldSet[], id: string) =>
  sets.find((set) => set.id === id || set.documents.some((name) => id === `document:${name}`));
