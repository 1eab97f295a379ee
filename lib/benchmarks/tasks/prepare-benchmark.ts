import { withUnpacked } from "../../formats/archives";
import { pagesOf } from "../../formats/benchmark/document-files";
import { loadDocument, readBenchmark } from "../../formats/benchmark/read";
import { extensionOf } from "../../formats/file-kinds";
import { readBytes, type SourceFile } from "../../formats/files";
import { axisOf, lengthTag } from "../../formats/tags";
import { Spool } from "../../store/spool";
import type { Progress } from "../../workers/pool";
import { describeDocument, spoolByContent } from "./describe-document";

/** Reads and checks a whole benchmark before any of it is stored. */
export function prepareBenchmark(
  { files, spoolPath }: { files: SourceFile[]; spoolPath: string },
  onProgress: Progress,
) {
  return withUnpacked(files, async (unpacked) => {
    const { entries, tagsLength, ...info } = readBenchmark(unpacked);
    const spool = new Spool(spoolPath);
    const documents = [];
    for (const entry of entries) {
      const { document, digest } = loadDocument(entry, info.rulebook);
      const pages = await pagesOf(entry.file, document.pages);
      const extension = entry.file && extensionOf(entry.file.name);
      const isDamaged = extension === "pdf" && !pages;
      const bytes = entry.file?.size && !isDamaged ? readBytes(entry.file) : undefined;
      const hasLength = document.tags.some((tag) => axisOf(tag) === "length");
      if (tagsLength && pages && !hasLength) document.tags.push(lengthTag(pages));
      documents.push({
        name: entry.id,
        title: document.title ?? null,
        tags: document.tags,
        digest,
        pages,
        fileKey: bytes ? spoolByContent(spool, bytes) : null,
        fileSize: bytes?.length ?? null,
        extension: extension ?? "pdf",
        ...describeDocument(document, { rulebook: info.rulebook, extension, pages }, spool),
      });
      onProgress(documents.length, entries.length);
    }
    return { info, documents, values: spool.list() };
  });
}

export type PreparedDocument = Awaited<ReturnType<typeof prepareBenchmark>>["documents"][number];
