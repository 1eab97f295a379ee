import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../errors";
import { benchmarkFiles } from "../formats/benchmark/choose-files";
import type { SourceFile } from "../formats/disk/files";
import { downloadRepository, listRepository } from "./github";
import { downloadDataset, listDataset } from "./hugging-face";
import {
  checkDownload,
  parseSource,
  type Listing,
  type OnProgress,
  type RemoteSource,
} from "./source";

export { isRemoteSource, sizeOf } from "./source";

/**
 * Lists a source, so that files can be chosen and their size stated before any is fetched. With
 * `folder`, what lies outside a folder of that name may be left out.
 */
export function listSource(source: string, folder?: string): Promise<Listing> {
  const remote = parseSource(source);
  return remote.host === "hf" ? listDataset(remote, folder) : listRepository(remote);
}

/**
 * Fetches a listing's files into a folder that exists. A download into the folder of an earlier one
 * goes on from what that one saved.
 */
export function downloadListed(
  listing: Listing,
  folder: string,
  onProgress?: OnProgress,
): Promise<SourceFile[]> {
  const remote = parseSource(listing.source);
  if (remote.host === "hf") return downloadDataset(remote, listing, folder, onProgress);
  const names = new Set(listing.files.map(({ name }) => name));
  const choose = (files: SourceFile[]) => files.filter(({ name }) => names.has(name));
  return downloadRepository(remote, { choose, commit: listing.commit }, folder, onProgress);
}

async function fetchBenchmark(remote: RemoteSource, folder: string, onProgress?: OnProgress) {
  // The archive lists its own files, which saves a request.
  if (remote.host === "github")
    return downloadRepository(remote, { choose: benchmarkFiles }, folder, onProgress);
  const listing = await listDataset(remote);
  const files = benchmarkFiles(listing.files);
  checkDownload(files, remote.label);
  return downloadDataset(remote, { ...listing, files }, folder, onProgress);
}

/**
 * Downloads the benchmark in `hf:owner/name` or `github:owner/name`, perhaps `@revision`, into a
 * new folder inside `folder`. Progress counts files. A download that fails leaves nothing behind.
 */
export async function downloadSource(
  source: string,
  folder: string,
  onProgress?: OnProgress,
): Promise<SourceFile[]> {
  const remote = parseSource(source);
  await mkdir(folder, { recursive: true });
  const into = await mkdtemp(join(folder, "download-"));
  try {
    const files = await fetchBenchmark(remote, into, onProgress);
    if (!files.length)
      throw new UserError(
        "bad_input",
        `${source} holds no JSON, JSON Lines, PDF, zip or gzip file.`,
      );
    return files.sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    await rm(into, { recursive: true, force: true });
    throw error;
  }
}
