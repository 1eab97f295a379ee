import { isLitter, packingOf, withScratch, type SourceFile } from "./files";

/** Runs a job on files with every zip and gzip among them unpacked. */
export async function withUnpacked<T>(
  files: SourceFile[],
  use: (files: SourceFile[]) => Promise<T>,
): Promise<T> {
  const kept = files.filter((file) => !isLitter(file.name));
  if (!kept.some(packingOf)) return use(kept);
  const { unpack } = await import("./unpack");
  return withScratch(async (folder) => use(await unpack(kept, folder)));
}
