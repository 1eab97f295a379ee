import { join } from "node:path";
import { findBenchmark, requireAccount } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { documentsOf, findVersion } from "../benchmarks/versions";
import { UserError } from "../errors";
import { withScratch, type SourceFile } from "../formats/files";
import { readChunks, writeChunks } from "../store/chunks";
import { db, newId } from "../store/client";
import { predictionKey } from "../store/keys";
import { packJson } from "../store/packing";
import { unspool } from "../store/spool";
import { isExhausted } from "../workers/pool";
import { runTask } from "./run-task";

async function uploadTarget(viewer: Viewer, slug: string) {
  const account = requireAccount(viewer);
  const benchmark = await findBenchmark(viewer, slug);
  const version = await findVersion(benchmark);
  if (!version)
    throw new UserError(
      "conflict",
      "This board's data set has not been imported yet, so it takes no uploads.",
    );
  return { account, benchmark, version };
}

/** What can be refused before any byte of an upload is read. */
export async function admitUpload(viewer: Viewer, slug: string): Promise<void> {
  await uploadTarget(viewer, slug);
  await limitRate("uploads", viewer);
}

/**
 * Reads prediction files and stores them by document, or refuses them whole. Nothing is scored, so
 * no quota is used.
 */
export async function receiveUpload(viewer: Viewer, slug: string, files: SourceFile[]) {
  const { account, benchmark, version } = await uploadTarget(viewer, slug);
  const rows = await documentsOf(version);
  const documents = new Map(rows.map(({ name, schemaKey }) => [name, schemaKey]));
  const schemas = await readChunks([...new Set(documents.values())]);

  return withScratch(async (folder) => {
    const spoolPath = join(folder, "spool");
    const { values, problems, digest, fingerprints, statedPages } = await runTask("splitUpload", {
      files,
      documents,
      schemas,
      spoolPath,
    }).catch((error: unknown) => {
      throw isExhausted(error)
        ? new UserError(
            "too_large",
            "Reading the upload took more memory or time than the limits allow (EXTRACTBENCH_SCORER_MEMORY_MB, EXTRACTBENCH_SCORER_SECONDS).",
          )
        : error;
    });
    const id = newId();
    const matched = values.length;
    const lengths = rows.flatMap(
      ({ name, pages }) => (statedPages.has(name) && (pages ?? statedPages.get(name))) || [],
    );
    await db().upload.create({
      data: {
        id,
        ownerId: account.id || null,
        benchmarkId: benchmark.id,
        matched,
        meanPages: lengths.length
          ? lengths.reduce((sum, pages) => sum + pages) / lengths.length
          : null,
        problems: packJson(problems),
        digest,
        fingerprints,
      },
    });
    await writeChunks(unspool(spoolPath, values, predictionKey(id, "")), { uploadId: id });
    await db().upload.update({ where: { id }, data: { complete: true }, select: { id: true } });
    return { id, matched, documents: documents.size, problems };
  });
}

/** Removes an upload unless it has become a submission. */
export async function discardUpload(id: string): Promise<void> {
  await db().$transaction(async (tx) => {
    // The lock comes first, on its own. A lone DELETE would wait for a submission being made, and
    // then cascade to it.
    await tx.$executeRaw`SELECT FROM "Upload" WHERE id = ${id} FOR UPDATE`;
    await tx.upload.deleteMany({ where: { id, submission: null } });
  });
}
