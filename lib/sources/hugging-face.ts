import { datasetInfo, listFiles } from "@huggingface/hub";
import { isUserError, messageOf } from "../errors";
import { isLitter, type SourceFile } from "../formats/disk/files";
import { checkLimit, limit, pastLimit } from "../formats/disk/limits";
import { Client } from "./client";
import { NotThere } from "./refusals";
import { saveFiles } from "./save";
import {
  baseAddress,
  encodePath,
  type ListedFile,
  type Listing,
  type OnProgress,
  type RemoteSource,
} from "./source";

/** Folders and files that are passed over count too, so that a listing cannot go on for ever. */
const ENTRIES_PER_FILE = 10;

async function readListing(
  client: Client,
  { repository, revision, label }: RemoteSource,
  folder?: string,
): Promise<Listing> {
  const { base } = client.service;
  const asked = new Set<string>();
  // The library is given no token: it would send one to whichever host a paging link names.
  const fetch = async (address: string | URL | Request) => {
    if (asked.has(String(address)))
      throw client.unexpected("its list of files goes round in a circle");
    if (asked.add(String(address)).size > limit("files") + 2) throw pastLimit("files", label);
    return client.read(String(address), "application/json");
  };
  // Every file comes from one commit, even if the branch moves meanwhile.
  const { sha } = await datasetInfo({
    name: repository,
    revision,
    additionalFields: ["sha"],
    hubUrl: base,
    fetch,
  });
  if (!/^[\da-f]{40,64}$/.test(sha)) throw client.unexpected("it names no commit");

  const files: ListedFile[] = [];
  let entries = 0;
  const repo = { type: "dataset", name: repository } as const;
  for await (const { type, path, size, lfs, oid } of listFiles({
    repo,
    revision: sha,
    path: folder,
    recursive: true,
    hubUrl: base,
    fetch,
  })) {
    checkLimit("files", ++entries / ENTRIES_PER_FILE, label);
    if (type !== "file" || isLitter(path)) continue;
    if (path.split("/").some((part) => /^\.{0,2}$/.test(part)))
      throw client.unexpected(`it lists the path ${path}`);
    const file = {
      name: path,
      blob: oid,
      size: lfs?.size ?? size,
      sha256: /^[\da-f]{64}$/.test(lfs?.oid ?? "") ? lfs!.oid : undefined,
    };
    if (!Number.isSafeInteger(file.size) || file.size < 0)
      throw client.unexpected(`it lists ${path} without a size`);
    files.push(file);
  }
  return { source: label, commit: sha, files };
}

function connect({ label }: RemoteSource): Client {
  return new Client({
    name: "Hugging Face",
    base: baseAddress("HF_ENDPOINT", "https://huggingface.co"),
    addressSetting: "HF_ENDPOINT",
    tokenSetting: "HF_TOKEN",
    source: label,
  });
}

/** Lists only `folder` if the data set has one of that name, and otherwise everything. */
export async function listDataset(source: RemoteSource, folder?: string): Promise<Listing> {
  const client = connect(source);
  try {
    return await readListing(client, source, folder);
  } catch (error) {
    if (folder && error instanceof NotThere) return listDataset(source);
    throw isUserError(error) ? error : client.unexpected(messageOf(error));
  }
}

/**
 * The Hub's `resolve` addresses serve the content of files kept in Git LFS or Xet, by a redirect to
 * another host.
 */
export function downloadDataset(
  source: RemoteSource,
  { commit, files }: Listing,
  folder: string,
  onProgress?: OnProgress,
): Promise<SourceFile[]> {
  const client = connect(source);
  const root = `${client.service.base}/datasets/${source.repository}/resolve/${commit}`;
  const remote = files.map((file) => ({
    ...file,
    version: commit,
    address: () => `${root}/${encodePath(file.name)}`,
  }));
  onProgress?.(0, files.length);
  return saveFiles(client, remote, folder, onProgress);
}
