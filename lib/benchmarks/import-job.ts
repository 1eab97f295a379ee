import { createReadStream, createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { can, notFound, requireAdmin } from "../accounts/access";
import { audit } from "../accounts/audit";
import { newSecret } from "../accounts/secrets";
import { OPERATOR, type Viewer } from "../accounts/viewer";
import { UserError } from "../errors";
import { listPath, withScratch, type SourceFile } from "../formats/files";
import { toStorable } from "../formats/text";
import { line, optionalNumber, readInput } from "../input";
import type { Handler, JobContext } from "../jobs/handler";
import { enqueue } from "../jobs/queue";
import { isRemoteSource, parseSource } from "../sources/source";
import { storedSizes, streamValue, writeChunks } from "../store/chunks";
import { db, newId } from "../store/client";
import type { Job, Prisma } from "../store/generated/client";
import { CHUNK_SIZE, compress } from "../store/packing";
import { importBenchmark, importOptionsSchema, type ImportOptions } from "./import";
import { NeedsConsent } from "./replacement";
import { runTask } from "./run-task";

type Origin = { source: string } | { archiveKey: string } | { generate: number };
export type ImportPayload = ImportOptions &
  Origin & {
    /** The version that it would replace, if it stopped to ask. */
    asksAbout?: string;
    replaces?: string;
  };

async function queueImport(viewer: Viewer, payload: ImportPayload): Promise<string> {
  const id = newId();
  await db().$transaction(async (tx) => {
    await enqueue(tx, id, "import", payload);
    await audit(viewer, "start import", payload.slug, tx);
  });
  return id;
}

/**
 * Starts an import from `hf:` or `github:`. A path on the server is never accepted from a request.
 */
export async function startRemoteImport(viewer: Viewer, input: unknown): Promise<string> {
  requireAdmin(viewer);
  const source = line(200).refine(isRemoteSource, "must be hf:owner/name or github:owner/name");
  const payload = readInput(importOptionsSchema.extend({ source }), input);
  parseSource(payload.source);
  return queueImport(viewer, payload);
}

export async function startGenerating(viewer: Viewer, input: unknown): Promise<string> {
  requireAdmin(viewer);
  const { documents, ...options } = readInput(
    importOptionsSchema.extend({
      documents: optionalNumber(z.number().int().min(1).max(2000)).default(null),
    }),
    input,
  );
  const underWay = {
    kind: "import",
    status: { in: ["queued", "running"] },
    payload: { path: ["slug"], equals: options.slug },
  } satisfies Prisma.JobWhereInput;
  if (
    (await db().benchmark.count({ where: { slug: options.slug } })) ||
    (await db().job.count({ where: underWay }))
  )
    throw new UserError(
      "conflict",
      `The address "${options.slug}" is already used. Choose another.`,
    );
  return queueImport(viewer, {
    ...options,
    replace: false,
    hidden: true,
    generate: documents ?? 80,
  });
}

/** The archive goes into the database first, so that any process can carry the import out. */
export async function startArchiveImport(
  viewer: Viewer,
  input: unknown,
  files: SourceFile[],
): Promise<string> {
  requireAdmin(viewer);
  const options = readInput(importOptionsSchema, input);
  if (files.length !== 1) throw new UserError("bad_request", "Send the benchmark as one zip file.");
  const archiveKey = `archive/${newId()}`;
  const blocks = createReadStream(files[0]!.path, { highWaterMark: CHUNK_SIZE }).map(
    compress,
  ) as AsyncIterable<Uint8Array>;
  await writeChunks([{ key: archiveKey, chunks: blocks }]);
  return queueImport(viewer, { ...options, archiveKey });
}

export async function readImport(viewer: Viewer, id: string) {
  const whose: Prisma.JobWhereInput[] = [
    { kind: "documents", payload: { path: ["by"], equals: viewer.account?.id ?? "" } },
    ...(can.administer(viewer) ? [{ kind: "import" }] : []),
  ];
  const job = await db().job.findFirst({ where: { id: toStorable(id), OR: whose } });
  if (!job) throw notFound("import");
  return job;
}

const SHOWN_FOR_MS = { done: 10 * 60_000, failed: 24 * 3_600_000 };

/** The last import of each address, while it is under way and for a little after. */
export async function recentImports(viewer: Viewer): Promise<Job[]> {
  requireAdmin(viewer);
  const jobs = await db().job.findMany({
    where: { kind: "import" },
    orderBy: { createdAt: "desc" },
    take: 20,
  });
  const slugs = jobs.map(({ payload }) => (payload as ImportPayload).slug);
  const isNews = ({ status, heartbeatAt }: Job) =>
    (status !== "done" && status !== "failed") ||
    Date.now() - heartbeatAt.getTime() < SHOWN_FOR_MS[status];
  return jobs.filter((job, at) => slugs.indexOf(slugs[at]!) === at && isNews(job));
}

/** Carries out an import that stopped to ask, if the benchmark is still as it was then. */
export async function confirmImport(viewer: Viewer, id: string): Promise<string> {
  const { asksAbout, ...payload } = (await readImport(viewer, id)).payload as ImportPayload;
  if (!asksAbout) throw notFound("import");
  if ("archiveKey" in payload && !(await storedSizes([payload.archiveKey])).size)
    throw new UserError("conflict", "The zip file is no longer kept. Upload it again.");
  return queueImport(viewer, { ...payload, replaces: asksAbout });
}

async function fetchFiles(
  origin: Origin,
  folder: string,
  { step }: JobContext,
): Promise<{ files: SourceFile[]; note: string }> {
  if ("source" in origin) {
    const { downloadSource } = await import("../sources/download");
    return {
      files: await downloadSource(origin.source, folder, step("Downloading")),
      note: `Imported from ${origin.source}`,
    };
  }
  if ("generate" in origin) {
    // The seed is never stored, so nobody can make the answers again.
    await runTask(
      "generateBenchmark",
      { folder, seed: newSecret(), documents: origin.generate },
      { seconds: 3600, onProgress: step("Generating") },
    );
    return { files: await listPath(folder), note: "Generated from a secret seed" };
  }
  const path = join(folder, "benchmark.zip");
  await pipeline(streamValue(origin.archiveKey), createWriteStream(path));
  return { files: await listPath(path), note: "Imported from a zip file" };
}

export const importJob: Handler<ImportPayload> = {
  async run(payload, context) {
    try {
      await withScratch(async (folder) => {
        const fetched = await fetchFiles(payload, folder, context);
        await importBenchmark(OPERATOR, { ...payload, ...fetched }, context.step);
      });
    } catch (error) {
      // What is generated is never the same twice, so nobody could know what they were agreeing to.
      if (error instanceof NeedsConsent && !("generate" in payload))
        await db().job.update({
          where: { id: context.id },
          data: { payload: { ...payload, asksAbout: error.versionId } },
        });
      throw error;
    }
  },
};
