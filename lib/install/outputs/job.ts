import { rm } from "node:fs/promises";
import { hashSecret } from "../../accounts/secrets";
import { RESCORE_PRIORITY } from "../../benchmarks/queue-scoring";
import type { SourceFile } from "../../formats/disk/files";
import type { Handler, JobContext } from "../../jobs/handler";
import { enqueue, hasEnded } from "../../jobs/queue";
import { creditOf, type Listing, type OnProgress } from "../../sources/source";
import { db } from "../../store/client";
import { readNote, writeNote } from "../../store/notes";
import { downloadFolder, removeDownloads } from "../download-folder";
import { addOutputs } from "./add";
import type { RemoteOutputs, RemoteSystem } from "./folders";
import { titlesIn } from "./identity";

export type OutputsPayload = RemoteSystem & {
  slug: string;
  title?: string;
  /** The run that it came to. */
  runId?: string;
};

/** The same each time, so that a system that is under way is not started twice. */
export const outputsJobId = (slug: string, { folder, listing }: RemoteSystem) =>
  `outputs-${hashSecret(JSON.stringify([slug, listing.source, folder])).slice(0, 24)}`;

/** A step whose progress ends a download once its job has been cancelled. */
export function stoppable({ step, signal }: JobContext, name: string): OnProgress {
  const onProgress = step(name);
  return (done, total) => {
    signal.throwIfAborted();
    onProgress(done, total);
  };
}

export async function downloadFor(slug: string, listing: Listing, onProgress?: OnProgress) {
  if (!listing.files.length) return [];
  const { downloadListed } = await import("../../sources/download");
  return downloadListed(listing, await downloadFolder(slug), onProgress);
}

/** Changes whenever any of the files does, and otherwise only where the source gives no hashes. */
export function stampOfFiles({ commit, files }: Listing): string {
  const versions = files.map(({ name, sha256, blob }) => [name, sha256 ?? blob ?? commit]);
  return hashSecret(JSON.stringify(versions));
}

/** They are kept, because reading the summary again could cost a whole repository's download. */
async function titlesOf(slug: string, summary: Listing): Promise<Map<string, string>> {
  const key = `system titles ${stampOfFiles(summary)}`;
  const kept = await readNote(key);
  if (kept) return new Map(JSON.parse(kept) as [string, string][]);
  const titles = titlesIn((await downloadFor(slug, summary))[0]);
  await writeNote(key, JSON.stringify([...titles]));
  return titles;
}

/** Makes each system a job of its own, so that any machine can fetch it, and it fails alone. */
export async function queueOutputs(slug: string, { systems, summary }: RemoteOutputs) {
  const titles = await titlesOf(slug, summary);
  await db().$transaction(async (tx) => {
    for (const system of systems) {
      const id = outputsJobId(slug, system);
      if (!hasEnded(await tx.job.findUnique({ where: { id } }))) continue;
      const payload = { ...system, slug, title: titles.get(system.folder) };
      // Nobody who waits for a score should wait behind these.
      await enqueue(tx, id, "outputs", payload, { priority: RESCORE_PRIORITY });
    }
  });
}

/** What a failed job saved stays, so that the next try goes on from it. */
export async function removeDownloadsIfDone(slug: string, jobId: string): Promise<void> {
  const others = await db().job.count({
    where: {
      id: { not: jobId },
      kind: { in: ["install", "outputs"] },
      status: { not: "done" },
      payload: { path: ["slug"], equals: slug },
    },
  });
  if (!others) await removeDownloads(slug);
}

export const outputsJob: Handler<OutputsPayload> = {
  async run(payload, context) {
    const { id, step } = context;
    const { slug, folder, title, prefix, listing } = payload;
    let saved: SourceFile[] = [];
    const runId = await addOutputs({
      slug,
      folder,
      title,
      credit: creditOf(listing),
      stamp: stampOfFiles(listing),
      async fetch() {
        saved = await downloadFor(slug, listing, stoppable(context, "Downloading"));
        step("Reading");
        return saved.map((file) => ({ ...file, name: file.name.slice(prefix.length) }));
      },
    });
    await db().job.update({ where: { id }, data: { payload: { ...payload, runId } } });
    for (const { path } of saved) await rm(path, { force: true });
    await removeDownloadsIfDone(slug, id);
  },
};
