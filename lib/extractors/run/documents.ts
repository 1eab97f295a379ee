import { pagesOf } from "../../formats/benchmark/document-files";
import { readInstructions } from "../../formats/benchmark/plain/instructions";
import type { Benchmark } from "../../formats/benchmark/types";
import { extensionOf } from "../../formats/disk/file-kinds";
import { readBytes } from "../../formats/disk/files";
import { addTo } from "../../group-by";
import type { Json } from "../../json/value";
import type { Extractor } from "../extractor";

/** A document to run on. It is loaded only when its turn comes, and has no way to hold gold. */
export interface RunDocument {
  id: string;
  extension: string;
  pages?: number | null;
  bytes?: number;
  /**
   * What the benchmark asks of this document. The schema may be the benchmark's own:
   * `evaluation_config` is removed before an extractor sees it.
   */
  brief(stop?: AbortSignal): Promise<{ schema: Json; instructions?: string }>;
  load(stop?: AbortSignal): Promise<Uint8Array>;
}

/** Ids, by what is said of them. */
export class Remarks extends Map<string, string[]> {
  add(remark: string, id: string): void {
    addTo(this, remark, id);
  }
}

/** Gathers the documents that an extractor takes, up to a limit, and notes why it leaves others. */
export class DocumentList {
  readonly documents: RunDocument[] = [];
  readonly passedOver = new Remarks();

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
    this.passedOver.add(extension ? `${reason} (.${extension})` : reason, id);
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
    const { id, file, instructions } = entry;
    const extension = file && extensionOf(file.name);
    if (!list.accepts(id, extension)) continue;
    const read = () => entry.read(entry.source());
    list.documents.push({
      id,
      extension,
      pages: await pagesOf(file, extension === "pdf" ? undefined : read().pages),
      bytes: file!.size,
      brief: async () => ({
        schema: read().schema,
        instructions: instructions && readInstructions(instructions),
      }),
      load: async () => readBytes(file!),
    });
  }
  return list;
}
