import { findBenchmark, requireAccount } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { checkRoom } from "../benchmarks/storage";
import { findVersion, type VersionInfo } from "../benchmarks/versions";
import { UserError } from "../errors";
import type { Picks } from "../formats/entries/types";
import { withScratch, type SourceFile } from "../formats/disk/files";
import { toStorable } from "../formats/parsing/text";
import { db, newId } from "../store/client";
import { onBehalfOf } from "../workers/caller";
import { readFiles } from "./read-upload";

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
  const { benchmark } = await uploadTarget(viewer, slug);
  await limitRate("uploads", viewer);
  await checkRoom(benchmark.ownerId);
}

interface Options extends Picks {
  keepsFiles?: boolean;
  /** The version to read for, if not the board's own. */
  readFor?: Pick<VersionInfo, "id">;
}

/**
 * Reads prediction files and stores them by document, or refuses them whole. Nothing is scored, so
 * no quota is used.
 */
export async function receiveUpload(
  viewer: Viewer,
  slug: string,
  files: SourceFile[],
  { keepsFiles = true, readFor, ...picks }: Options = {},
) {
  const { account, benchmark, version } = await uploadTarget(viewer, slug);
  return withScratch(async (scratch) => {
    const read = () =>
      readFiles(files, readFor ?? version, { picks, keepsFiles, scratch, lane: "reading" });
    const { store, digest, fingerprints, combines, bytes, ...found } = await onBehalfOf(
      { account: account.id },
      read,
    );
    await checkRoom(benchmark.ownerId, bytes);
    const id = newId();
    // Prisma would keep a plan of `create` for each list of numbers, and keeps none of `createMany`.
    await db().upload.createMany({
      data: {
        id,
        ownerId: account.id || null,
        benchmarkId: benchmark.id,
        files: keepsFiles ? files.map(({ name, size }) => ({ name: toStorable(name), size })) : [],
        answerPath: picks.answerPath,
        idKey: picks.idKey,
        folder: picks.folder,
        digest,
        fingerprints,
        combines,
      },
    });
    await store(id);
    await db().upload.update({ where: { id }, data: { complete: true }, select: { id: true } });
    return { id, ...found };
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
