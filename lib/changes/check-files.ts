import { join } from "node:path";
import { checkRoom } from "../benchmarks/storage";
import { documentsOf, newestVersion } from "../benchmarks/versions";
import { truthPicksSchema } from "../formats/benchmark/picks-schema";
import { readInput } from "../input";
import { withScratch, type SourceFile } from "../formats/disk/files";
import { ownPrefix } from "../store/keys";
import { spooledBytes } from "../store/spool";
import type { Admitted } from "./admit";
import { reportFiles } from "./files-report";
import { readFiles } from "./kinds/documents";

/** What would be made of some files, for a program that asks first. Nothing is stored. */
export function checkFiles(
  { benchmark, ownerId }: Admitted,
  files: SourceFile[],
  input: unknown = {},
) {
  const picks = readInput(truthPicksSchema, input);
  return withScratch(async (scratch) => {
    const version = benchmark ? await newestVersion(benchmark.id) : null;
    const documents = version ? await documentsOf(version) : [];
    const keyPrefix = benchmark ? ownPrefix(benchmark.id) : "";
    const into = {
      benchmark,
      version,
      documents,
      isShown: false,
      spoolPath: join(scratch, "spool"),
      keyPrefix,
      picks,
    };
    const read = await readFiles(files, into, { lane: "reading", account: ownerId });
    await checkRoom(ownerId, spooledBytes(read.values));
    const report = reportFiles(read, documents);
    return { ...report, findings: report.findings.filter(({ cause }) => cause !== "missing PDF") };
  });
}
