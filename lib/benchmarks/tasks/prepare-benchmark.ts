import { withUnpacked } from "../../formats/archives";
import { loadDocument, readBenchmark } from "../../formats/benchmark/read";
import { readBytes, type SourceFile } from "../../formats/files";
import { countPages } from "../../formats/pdf";
import { lengthTag } from "../../formats/tags";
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
      const pdf = entry.pdf && readBytes(entry.pdf);
      const pages = pdf ? await countPages(pdf) : null;
      if (tagsLength && pages) document.tags.push(lengthTag(pages));
      documents.push({
        name: entry.id,
        tags: document.tags,
        digest,
        pages,
        fileKey: pdf && pages ? spoolByContent(spool, pdf) : null,
        fileSize: pdf && pages ? pdf.length : null,
        ...describeDocument(document, { rulebook: info.rulebook, hasPdf: !!pdf, pages }, spool),
      });
      onProgress(documents.length, entries.length);
    }
    return { info, documents, values: spool.list() };
  });
}

export type PreparedDocument = Awaited<ReturnType<typeof prepareBenchmark>>["documents"][number];
