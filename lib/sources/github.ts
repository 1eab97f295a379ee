import { rm } from "node:fs/promises";
import { join } from "node:path";
import { readBytes, type SourceFile } from "../formats/files";
import { checkLimit } from "../formats/limits";
import { unpack } from "../formats/unpack";
import { Client } from "./client";
import { saveFile, saveFiles, type RemoteFile } from "./save";
import {
  baseAddress,
  encodePath,
  isBenchmarkFile,
  type OnProgress,
  type RemoteSource,
} from "./source";

const MAX_POINTER = 1024;
const POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(?:.*\n)*?oid sha256:([\da-f]{64})\r?\nsize (\d+)\s/;

/**
 * Unless its owner chose otherwise, an archive holds a short pointer in place of each file kept in
 * Git LFS.
 */
function pointerIn(file: SourceFile): { sha256: string; size: number } | undefined {
  const [, sha256, size] =
    (file.size <= MAX_POINTER && POINTER.exec(readBytes(file).toString())) || [];
  return sha256 ? { sha256, size: Number(size) } : undefined;
}

/**
 * A repository comes as one archive, because GitHub allows only 60 requests an hour without a
 * token.
 */
export async function downloadRepository(
  { repository, revision = "HEAD", label }: RemoteSource,
  folder: string,
  onProgress?: OnProgress,
): Promise<SourceFile[]> {
  const client = new Client({
    name: "GitHub",
    base: baseAddress("GITHUB_API_URL", "https://api.github.com"),
    addressSetting: "GITHUB_API_URL",
    tokenSetting: "GITHUB_TOKEN",
    source: label,
  });
  const api = `${client.service.base}/repos/${repository}`;
  const commit = await client.read(
    `${api}/commits/${encodePath(revision)}`,
    "application/vnd.github.sha",
  );
  const sha = (await commit.text()).trim();
  if (!/^[\da-f]{40,64}$/.test(sha)) throw client.unexpected("it names no commit");

  onProgress?.(0, 1);
  const address = () => `${api}/zipball/${sha}`;
  const archive = await saveFile(client, { name: "The archive", address }, join(folder, "archive"));
  // The enclosing folder is named after the commit, and must not become part of any document's id.
  const files = (await unpack([{ ...archive, name: `${label}.zip` }], folder))
    .map((file) => ({ ...file, name: file.name.replace(/^[^/]+-[\da-f]{7,64}\//, "") }))
    .filter(({ name }) => isBenchmarkFile(name));
  await rm(archive.path);

  async function contentAddress(name: string): Promise<string> {
    const reply = await client.read(
      `${api}/contents/${encodePath(name)}?ref=${sha}`,
      "application/vnd.github+json",
    );
    const content = (await reply.json().catch(() => null)) as { download_url?: unknown } | null;
    if (typeof content?.download_url !== "string")
      throw client.unexpected(`it gives no address for ${name}`);
    return content.download_url;
  }
  const whole: SourceFile[] = [];
  const large: RemoteFile[] = [];
  for (const file of files) {
    const pointer = pointerIn(file);
    if (pointer)
      large.push({ name: file.name, address: () => contentAddress(file.name), ...pointer });
    else whole.push(file);
  }
  const bytes = [...whole, ...large].reduce((sum, { size = 0 }) => sum + size, 0);
  checkLimit("unpacked", bytes, label);
  onProgress?.(1, 1 + large.length);
  return whole.concat(
    await saveFiles(client, large, folder, (done, total) => onProgress?.(1 + done, 1 + total)),
  );
}
