import { archivesAmong, truthWorkbooks, withoutHarnessCopy } from "../benchmark/choose-files";
import { isLitter, withScratch, type SourceFile } from "./files";
import { isWorkbook } from "../sheets/table";

type Job<T> = (files: SourceFile[]) => Promise<T>;

async function withOpened<T>(
  files: SourceFile[],
  workbooksIn: (files: SourceFile[]) => SourceFile[],
  use: Job<T>,
): Promise<T> {
  const kept = withoutHarnessCopy(files.filter((file) => !isLitter(file.name)));
  if (!archivesAmong(kept).size && !workbooksIn(kept).length) return use(kept);
  const { unpack } = await import("./unpack");
  return withScratch(async (folder) => {
    const unpacked = await unpack(kept, folder);
    const workbooks = new Set(workbooksIn(unpacked));
    for (const [at, file] of unpacked.entries()) {
      if (!workbooks.has(file) || file.workbook) continue;
      const { openWorkbook } = await import("../sheets/workbook");
      unpacked[at] = await openWorkbook(file, folder, at);
    }
    return use(unpacked);
  });
}

/** Runs a job on a benchmark's files, with archives unpacked and its ground truth's workbooks open. */
export const withUnpacked = <T>(files: SourceFile[], use: Job<T>) =>
  withOpened(files, truthWorkbooks, use);

/** The same for predictions, where any workbook may hold answers. */
export const withUnpackedAnswers = <T>(files: SourceFile[], use: Job<T>) =>
  withOpened(files, (all) => all.filter(({ name }) => isWorkbook(name)), use);
