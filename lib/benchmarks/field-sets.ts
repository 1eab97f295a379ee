// Which documents share their fields.
import { plural } from "../display";
import { axisOf, kindIn, tagLabel } from "../formats/tags";
import { groupBy } from "../group-by";
import type { Benchmark } from "../store/generated/client";
import type { DocumentInfo } from "./versions";

/** The fields of a kind of document that has no document yet. A document's own lie in its row. */
export type WaitingFields = { kind: string; schemaKey: string; schemaKeys: number };

/** The documents of one kind that have one schema. */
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

function setsOfKind(kind: string, documents: Described[], unnamed: string): FieldSet[] {
  const groups = [...groupBy(documents, ({ schemaKey }) => schemaKey).values()];
  return groups.map((group, at) => {
    const { name, schemaKey, schemaKeys } = group[0]!;
    const label = groups.length > 1 ? [kind, describe(group)] : [kind || unnamed];
    return {
      id: at ? `document:${name}` : `kind:${kind}`,
      label: label.filter(Boolean).join(": "),
      documents: group.map((each) => each.name),
      ...{ kind, schemaKey, schemaKeys },
    };
  });
}

/** Named kinds come first. There is always one set, even if it has no document and no field. */
export function fieldSetsOf(
  benchmark: Pick<Benchmark, "waitingFields">,
  documents: Described[],
): FieldSet[] {
  const byKind = groupBy(documents, ({ tags }) => kindIn(tags));
  const waiting = waitingFieldsOf(benchmark);
  const unnamed = byKind.size + waiting.length > 1 ? "Other documents" : "All documents";
  const withoutDocuments = (fields: WaitingFields) => ({
    ...fields,
    id: `kind:${fields.kind}`,
    label: fields.kind || unnamed,
    documents: [],
  });
  const sets = [
    ...[...byKind].flatMap(([kind, ofKind]) => setsOfKind(kind, ofKind, unnamed)),
    ...waiting.map(withoutDocuments),
  ];
  if (!sets.length) return [withoutDocuments({ kind: "", schemaKey: "", schemaKeys: 0 })];
  return sets.sort((a, b) => Number(!a.kind) - Number(!b.kind) || a.kind.localeCompare(b.kind));
}
