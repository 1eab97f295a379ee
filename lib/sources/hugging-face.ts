import { datasetInfo, listFiles } from "@huggingface/hub";
import { isUserError, messageOf } from "../errors";
import { isLitter } from "../formats/files";
import { checkLimit, limit, pastLimit } from "../formats/limits";
import { Client } from "./client";
import { saveFiles, type RemoteFile } from "./save";
import {
  baseAddress,
  checkDownload,
  encodePath,
  type ListedFile,
  type Listing,
  type RemoteSource,
} from "./source";

/** Folders and files that are passed over count too, so that a listing cannot go on for ever. */
const ENTRIES_PER_FILE = 10;

async function readListing(
  client: Client,
  { repository, revision, label }: RemoteSource,
): Promise<(RemoteFile & ListedFile)[]> {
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

  const files: (RemoteFile & ListedFile)[] = [];
  let entries = 0;
  const repo = { type: "dataset", name: repository } as const;
  for await (const { type, path, size, lfs } of listFiles({
    repo,
    revision: sha,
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
      version: sha,
      address: () => `${base}/datasets/${repository}/resolve/${sha}/${encodePath(path)}`,
      size: lfs?.size ?? size,
      sha256: /^[\da-f]{64}$/.test(lfs?.oid ?? "") ? lfs!.oid : undefined,
    };
    if (!Number.isSafeInteger(file.size) || file.size < 0)
      throw client.unexpected(`it lists ${path} without a size`);
    files.push(file);
  }
  return files;
}

/**
 * The Hub's `resolve` addresses serve the content of files kept in Git LFS or Xet, by a redirect to
 * another host.
 */
export async function listDataset(source: RemoteSource): Promise<Listing> {
  const connect = () =>
    new Client({
      name: "Hugging Face",
      base: baseAddress("HF_ENDPOINT", "https://huggingface.co"),
      addressSetting: "HF_ENDPOINT",
      tokenSetting: "HF_TOKEN",
      source: source.label,
    });
  const client = connect();
  const files = await readListing(client, source).catch((error: unknown) => {
    throw isUserError(error) ? error : client.unexpected(messageOf(error));
  });
  return {
    files,
    async download(chosen, folder, onProgress) {
      const names = new Set(chosen.map(({ name }) => name));
      const wanted = files.filter(({ name }) => names.has(name));
      checkDownload(wanted, source.label);
      onProgress?.(0, wanted.length);
      // A fault stops its client, and must not stop a later download.
      return saveFiles(connect(), wanted, folder, onProgress);
    },
  };
}
