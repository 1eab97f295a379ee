// Files are kept in the database first, so that any process can read them into a version.
import { createReadStream } from "node:fs";
import { z } from "zod";
import { requireAccount } from "../accounts/access";
import { audit } from "../accounts/audit";
import { OPERATOR, type Viewer } from "../accounts/viewer";
import { copyDocuments } from "../benchmarks/add-version";
import { storeSpooled } from "../benchmarks/rewrite-document";
import { checkRoom } from "../benchmarks/storage";
import type { PreparedDocument } from "../benchmarks/tasks/prepare-benchmark";
import { newestVersion } from "../benchmarks/versions";
import { plural } from "../display";
import { UserError } from "../errors";
import { withScratch, type SourceFile } from "../formats/files";
import { slugOf } from "../formats/system-names";
import { toStorable } from "../formats/text";
import { readInput, requiredLine } from "../input";
import type { Handler } from "../jobs/handler";
import { enqueue, startNow } from "../jobs/queue";
import { writeChunks } from "../store/chunks";
import { db, newId } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { restoreFiles } from "../store/kept-files";
import { fileName, uploadPrefix } from "../store/keys";
import { CHUNK_SIZE, compress } from "../store/packing";
import { checkMayCreate } from "./admit";
import { makeVersion } from "./make-version";
import { readFiles } from "./read-files";

export const creationSchema = z.object({ name: requiredLine(100) });

interface Payload {
  benchmarkId: string;
  uploadId: string;
  /** The account that may ask how it is going. */
  by: string;
}

/** Starts adding files to a benchmark, and returns the job's id. */
export async function addFiles(viewer: Viewer, benchmark: Benchmark, files: SourceFile[]) {
  const by = requireAccount(viewer).id;
  const uploadId = newId();
  const benchmarkId = benchmark.id;
  const listed = files.map(({ name, size }) => ({ name: toStorable(name), size }));
  await db().upload.create({
    data: { id: uploadId, ownerId: by, benchmarkId, files: listed, digest: "" },
  });
  function* values() {
    for (const [index, { path }] of files.entries()) {
      const chunks = createReadStream(path, { highWaterMark: CHUNK_SIZE }).map(compress);
      yield { key: uploadPrefix(uploadId) + fileName(index), chunks };
    }
  }
  await writeChunks(values(), { uploadId });
  const id = newId();
  await db().$transaction((tx) =>
    enqueue(tx, id, "documents", { benchmarkId, uploadId, by }, { account: by }),
  );
  startNow(id);
  return id;
}

/** Its address has a random ending, so that trying a name tells nobody that it is taken. */
export async function createBenchmark(viewer: Viewer, input: unknown, files: SourceFile[]) {
  const ownerId = requireAccount(viewer).id;
  const { name } = readInput(creationSchema, input);
  const id = newId();
  const slug = `${slugOf(name).slice(0, 40).replace(/-$/, "") || "test"}-${id.slice(0, 8)}`;
  const benchmark = await db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "User" WHERE id = ${ownerId} FOR NO KEY UPDATE`;
    await checkMayCreate(viewer, tx);
    await audit(viewer, "make benchmark", slug, tx);
    const memberships = { create: { userId: ownerId, role: "maintainer" as const } };
    const own = { ownerId, visibility: "members" as const, memberships };
    return tx.benchmark.create({ data: { id, slug, name, rulebook: "declared", ...own } });
  });
  const jobId = await addFiles(viewer, benchmark, files).catch(async (error: unknown) => {
    await db().benchmark.deleteMany({ where: { id } });
    throw error;
  });
  return { id: jobId, slug };
}

/** A document that comes again without ground truth keeps what it has, and takes only the file. */
function merge(present: PreparedDocument[], incoming: PreparedDocument[]): PreparedDocument[] {
  const documents = new Map(present.map((document) => [document.name, document]));
  for (const document of incoming) {
    const { name, pages, fileKey, fileSize, extension } = document;
    const earlier = documents.get(name);
    const keepsTruth = earlier?.hasGold && !document.hasGold;
    documents.set(
      name,
      keepsTruth ? { ...earlier, pages, fileKey, fileSize, extension } : document,
    );
  }
  return [...documents.values()];
}

export const documentsJob: Handler<Payload> = {
  async run({ uploadId }, { step }) {
    const upload = await db().upload.findUnique({
      where: { id: uploadId },
      include: { benchmark: true },
    });
    if (!upload) throw new UserError("conflict", "The files are no longer kept. Send them again.");
    const { benchmark } = upload;
    if (upload.complete) return;
    await withScratch(async (scratch) => {
      const files = await restoreFiles(upload, scratch);
      const after = await newestVersion(benchmark.id);
      const onProgress = step("Reading documents");
      const read = await readFiles(files, { benchmark, version: after, scratch, onProgress });
      const sent = files.reduce((sum, { size }) => sum + size, 0);
      await checkRoom(benchmark.ownerId, Math.max(0, read.bytes - sent));
      step("Storing");
      await storeSpooled(benchmark, read.spoolPath, read.values);
      await makeVersion(OPERATOR, benchmark, {
        after,
        documents: merge(after ? await copyDocuments(after) : [], read.documents),
        rulebook: read.rulebook,
        timeLimitSeconds: after ? undefined : read.timeLimitSeconds,
        note: `Files for ${plural(read.documents.length, "document")}`,
        compares: !!after,
        also: async (tx) => {
          // The row stays until it is swept, and tells a second run of this job that all is done.
          await tx.upload.update({
            where: { id: uploadId },
            data: { complete: true, ownerId: null },
          });
          await tx.chunk.deleteMany({ where: { uploadId } });
        },
      });
    });
  },

  async failed({ benchmarkId, uploadId }) {
    await db().upload.deleteMany({ where: { id: uploadId } });
    await db().benchmark.deleteMany({ where: { id: benchmarkId, versions: { none: {} } } });
  },
};
