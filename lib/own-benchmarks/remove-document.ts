import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { copyDocuments } from "../benchmarks/add-version";
import { findDocument, versionInReview } from "../benchmarks/versions";
import { UserError } from "../errors";
import { findOwnBenchmark } from "./find";
import { makeVersion } from "./make-version";

/** Its file is deleted at once. Earlier versions keep its ground truth, which their scores need. */
export async function removeDocument(viewer: Viewer, slug: string, name: string): Promise<void> {
  const benchmark = await findOwnBenchmark(viewer, slug, "maintain");
  await limitRate("changes to a benchmark", viewer);
  const after = await versionInReview(benchmark);
  await findDocument(after, name);
  const documents = (await copyDocuments(after)).filter((document) => document.name !== name);
  if (!documents.length)
    throw new UserError("conflict", "This is the last document. Delete the benchmark instead.");
  const benchmarkId = benchmark.id;
  await makeVersion(viewer, benchmark, {
    after,
    documents,
    note: `Removed ${name}`,
    compares: false,
    async also(tx) {
      const where = { name, version: { benchmarkId } };
      const files = await tx.document.findMany({ where, select: { fileKey: true } });
      await tx.document.updateMany({ where, data: { fileKey: null, fileSize: null } });
      // Two documents with the same bytes share one stored file.
      for (const key of new Set(files.flatMap(({ fileKey }) => fileKey ?? [])))
        if (!(await tx.document.count({ where: { fileKey: key, version: { benchmarkId } } })))
          await tx.chunk.deleteMany({ where: { key, benchmarkId } });
    },
  });
}
