import type { Benchmark } from "../../formats/benchmark/types";
import { readBytes } from "../../formats/files";
import { countPages } from "../../formats/pdf";
import type { Json } from "../../json/value";

/** A document to run on. It is loaded only when its turn comes, and has no way to hold gold. */
export interface RunDocument {
  id: string;
  pages?: number | null;
  /**
   * The schema may be the benchmark's own: `evaluation_config` is removed before an extractor sees
   * it.
   */
  load(stop?: AbortSignal): Promise<{ pdf: Uint8Array; schema: Json }>;
}

export interface DocumentList {
  documents: RunDocument[];
  withoutPdf: number;
}

/** The first documents of a benchmark on disk that have a PDF. */
export async function folderDocuments(
  { entries }: Benchmark,
  limit = Infinity,
): Promise<DocumentList> {
  const withPdf = entries.filter((entry) => entry.file && /\.pdf$/i.test(entry.file.name));
  const documents: RunDocument[] = [];
  for (const entry of withPdf.slice(0, limit)) {
    documents.push({
      id: entry.id,
      pages: await countPages(readBytes(entry.file!)),
      load: async () => ({
        pdf: readBytes(entry.file!),
        schema: entry.read(entry.source()).schema,
      }),
    });
  }
  return { documents, withoutPdf: entries.length - withPdf.length };
}
