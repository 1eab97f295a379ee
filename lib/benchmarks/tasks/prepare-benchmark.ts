import { withUnpacked } from "../../formats/disk/archives";
import { checkBenchmark, TruthLog } from "../../formats/benchmark/check";
import { pagesOf } from "../../formats/benchmark/document-files";
import { readInstructions } from "../../formats/benchmark/plain/instructions";
import { loadDocument, readBenchmark } from "../../formats/benchmark/read";
import type {
  Benchmark,
  BenchmarkDocument,
  BenchmarkEntry,
  TruthPicks,
} from "../../formats/benchmark/types";
import { extensionOf } from "../../formats/disk/file-kinds";
import { readBytes, type SourceFile } from "../../formats/disk/files";
import { axisOf, lengthTag } from "../../formats/names/tags";
import { Spool } from "../../store/spool";
import type { Progress } from "../../workers/pool";
import { describeDocument, spoolByContent } from "./describe-document";

export interface StoredFile {
  pages: number | null;
  fileKey: string | null;
  fileSize: number | null;
  extension: string;
}

async function spoolFile(file: SourceFile | undefined, stated: number | undefined, spool: Spool) {
  const pages = await pagesOf(file, stated);
  const extension = file ? extensionOf(file.name) : "pdf";
  const isDamaged = extension === "pdf" && !pages;
  const bytes = file?.size && !isDamaged ? readBytes(file) : undefined;
  const fileKey = bytes ? spoolByContent(spool, bytes) : null;
  return { pages, fileKey, fileSize: bytes?.length ?? null, extension };
}

function spoolInstructions(file: SourceFile | undefined, spool: Spool): string | null {
  const text = file && readInstructions(file);
  return text ? spoolByContent(spool, Buffer.from(text)) : null;
}

/** A document's row. `earlier` is its file, if that is stored already and has not come again. */
export async function prepareDocument(
  { rulebook, tagsLength }: Pick<Benchmark, "rulebook" | "tagsLength">,
  { id, file, instructions }: BenchmarkEntry,
  { document, digest }: { document: BenchmarkDocument; digest: string },
  spool: Spool,
  earlier?: StoredFile,
) {
  const stored: StoredFile = earlier ?? (await spoolFile(file, document.pages, spool));
  const { pages } = stored;
  const extension = file || earlier ? stored.extension : undefined;
  const hasLength = document.tags.some((tag) => axisOf(tag) === "length");
  if (tagsLength && pages && !hasLength) document.tags.push(lengthTag(pages));
  return {
    name: id,
    title: document.title ?? null,
    tags: document.tags,
    digest,
    ...stored,
    instructionsKey: spoolInstructions(instructions, spool),
    ...describeDocument(document, { rulebook, extension, pages }, spool),
  };
}

export type PreparedDocument = Awaited<ReturnType<typeof prepareDocument>>;

/** Reads and checks a whole benchmark before any of it is stored. */
export function prepareBenchmark(
  { files, picks, spoolPath }: { files: SourceFile[]; picks?: TruthPicks; spoolPath: string },
  onProgress: Progress,
) {
  return withUnpacked(files, async (unpacked) => {
    const benchmark = readBenchmark(unpacked, undefined, picks);
    const { entries, ...info } = benchmark;
    const log = new TruthLog(benchmark);
    const spool = new Spool(spoolPath);
    const documents = [];
    for (const entry of entries) {
      const loaded = loadDocument(entry, info.rulebook);
      log.add(loaded);
      documents.push(await prepareDocument(info, entry, loaded, spool));
      onProgress(documents.length, entries.length);
    }
    return {
      info,
      documents,
      check: checkBenchmark(benchmark, log.findings),
      values: spool.list(),
    };
  });
}
