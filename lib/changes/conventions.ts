// Files have their conventions settled as they are read. This does the same for what is stored:
// a board from before conventions, and ground truth that was drafted, typed or added later.
import pMap from "p-map";
import type { DocumentInfo } from "../benchmarks/versions";
import { settleConventions, type Convention } from "../scoring";
import { readValue } from "../store/chunks";
import { runTask } from "./run-task";
import type { Kind, Planning } from "./types";

const MAX_NAMED = 3;

/** The other kinds edit values, whose places were found under the schema as it is. */
export const SETTLING_KINDS: Kind[] = ["scoring", "documents", "schema", "rules", "comparison"];

type Stored = Pick<DocumentInfo, "hasGold" | "contentKey" | "schemaKey">;

/** The conventions that these documents show and their schemas do not yet state. */
export async function newConventions(documents: Stored[]): Promise<Convention[]> {
  async function signsOf({ contentKey, schemaKey }: Stored) {
    const content = await readValue(contentKey);
    return runTask("readSigns", { content, schema: await readValue(schemaKey) });
  }
  const withGold = documents.filter(({ hasGold }) => hasGold);
  const signs = await pMap(withGold, signsOf, { concurrency: 2 });
  return settleConventions(signs.flat()).filter(({ isNew }) => isNew);
}

function describe(conventions: Convention[]): string {
  const named = conventions.slice(0, MAX_NAMED).map(({ field, topic, value, example }) => {
    const how = topic === "dateOrder" ? value : "decimal commas";
    return `${field || "Every field"} is now read with ${how}${example ? `, as in “${example}”` : ""}.`;
  });
  const more = conventions.length - named.length;
  return [...named, ...(more ? [`So are ${more} more.`] : [])].join(" ");
}

/**
 * The documents with any new conventions in their schemas, and those in words. Nothing if none is
 * new. `isOpen` says whether a document may be rewritten.
 */
export async function settleStored(
  planning: Planning,
  documents: DocumentInfo[],
  isOpen: (document: DocumentInfo) => boolean,
) {
  const conventions = await newConventions(documents);
  if (!conventions.length) return undefined;
  const schemas = new Map<string, string>();
  for (const key of new Set(documents.filter(isOpen).map(({ schemaKey }) => schemaKey))) {
    const spool = planning.spool();
    const stored = await readValue(key);
    const written = await runTask("writeConventions", { stored, conventions, ...spool });
    if (!written) continue;
    await planning.store(spool.spoolPath, written.values);
    schemas.set(key, written.key);
  }
  if (!schemas.size) return undefined;
  const settle = (each: DocumentInfo) => ({
    ...each,
    schemaKey: (isOpen(each) && schemas.get(each.schemaKey)) || each.schemaKey,
  });
  return { documents: documents.map(settle), notice: describe(conventions) };
}
