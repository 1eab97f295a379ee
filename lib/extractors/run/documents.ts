import { pagesOf } from "../../formats/benchmark/document-files";
import type { Benchmark } from "../../formats/benchmark/types";
import { extensionOf } from "../../formats/file-kinds";
import { readBytes } from "../../formats/files";
import type { Json } from "../../json/value";
import type { Extractor } from "../extractor";

/** A document to run on. It is loaded only when its turn comes, and has no way to hold gold. */
export interface RunDocument {
  id: string;
  extension: string;
  pages?: number | null;
  /**
   * The schema may be the benchmark's own: `evaluation_config` is removed before an extractor sees
   * it.
   */
  load(stop?: AbortSignal): Promise<{ file: Uint8Array; schema: Json }>;
}

/** Gathers the documents that an extractor takes, up to a limit, and notes why it leaves others. */
export class DocumentList {
  readonly documents: RunDocument[] = [];
  /** Ids, by reason. */
  readonly passedOver = new Map<string, string[]>();

  constructor(
    private readonly extractor: Pick<Extractor, "passesOver">,
    private readonly limit = Infinity,
  ) {}

  get isFull(): boolean {
    return this.documents.length >= this.limit;
  }

  /** A document that has no file has no extension. */
  accepts(id: string, extension: string | undefined): extension is string {
    if (this.isFull) return false;
    const reason =
      extension === undefined
        ? "the benchmark has no file"
        : this.extractor.passesOver?.(extension);
    if (!reason) return true;
    const heading = extension ? `${reason} (.${extension})` : reason;
    if (!this.passedOver.has(heading)) this.passedOver.set(heading, []);
    this.passedOver.get(heading)!.push(id);
    return false;
  }
}

/** The first documents of a benchmark on disk that an extractor takes. */
export async function folderDocuments(
  { entries }: Benchmark,
  extractor: Pick<Extractor, "passesOver">,
  limit?: number,
): Promise<DocumentList> {
  const list = new DocumentList(extractor, limit);
  for (const entry of entries) {
    const { id, file } = entry;
    const extension = file && extensionOf(file.name);
    if (!list.accepts(id, extension)) continue;
    const read = () => entry.read(entry.source());
    list.documents.push({
      id,
      extension,
      pages: await pagesOf(file, extension === "pdf" ? undefined : read().pages),
      load: async () => ({ file: readBytes(file!), schema: read().schema }),
    });
  }
  return list;
}
