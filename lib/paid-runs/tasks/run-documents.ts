import { setImmediate as breathe } from "node:timers/promises";
import type { Extractor } from "../../extractors/extractor";
import { DocumentList } from "../../extractors/run/documents";
import type { Json } from "../../json/value";
import { fromChunks, unpackJson } from "../../store/packing";

/** All that a run knows of a document. It has no way to the ground truth. */
export interface Source {
  name: string;
  pages: number | null;
  fileKey: string | null;
  fileSize: number | null;
  extension: string;
  schemaKey: string;
  instructionsKey: string | null;
  /** A digest of all that is sent. An answer holds for as long as this stays the same. */
  basis: string;
}

export interface Sources {
  documents: Source[];
  /** Their schemas and instructions, by key. */
  values: Map<string, Uint8Array[]>;
}

/** The documents that an extractor takes. */
export function runDocumentsOf(
  { documents, values }: Sources,
  extractor: Extractor,
  load: (document: Source) => Promise<Uint8Array>,
): DocumentList {
  const list = new DocumentList(extractor);
  const schemas = new Map<string, Json>();
  for (const document of documents) {
    const { name: id, pages, fileSize, schemaKey, instructionsKey } = document;
    const { extension } = document;
    if (!list.accepts(id, extension)) continue;
    const brief = async () => {
      // Planning asks for one after another, and the process may be serving pages too.
      await breathe();
      if (!schemas.has(schemaKey)) schemas.set(schemaKey, unpackJson(values.get(schemaKey)!));
      const text = instructionsKey && fromChunks(values.get(instructionsKey)!).toString();
      return { schema: schemas.get(schemaKey)!, instructions: text || undefined };
    };
    const bytes = fileSize!;
    list.documents.push({ id, extension, pages, bytes, brief, load: () => load(document) });
  }
  return list;
}
