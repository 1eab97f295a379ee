import { archivesAmong, isGoldWorkbook, withoutHarnessCopy } from "./benchmark/choose-files";
import { isLitter, withScratch, type SourceFile } from "./files";

/**
 * Runs a job on files with every zip and gzip among them unpacked, and any workbook of gold opened.
 */
export async function withUnpacked<T>(
  files: SourceFile[],
  use: (files: SourceFile[]) => Promise<T>,
): Promise<T> {
  const kept = withoutHarnessCopy(files.filter((file) => !isLitter(file.name)));
  if (!archivesAmong(kept).size && !kept.some(isGoldWorkbook)) return use(kept);
  const { unpack } = await import("./unpack");
  return withScratch(async (folder) => {
    const unpacked = await unpack(kept, folder);
    for (const [at, file] of unpacked.entries()) {
      if (!isGoldWorkbook(file)) continue;
      const { openWorkbook } = await import("./sheets/workbook");
      unpacked[at] = await openWorkbook(file, folder, at);
    }
    return use(unpacked);
  });
}
