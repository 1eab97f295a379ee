import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { isLitter, readBytes, type SourceFile } from "../formats/files";
import { checkLimit, pastLimit } from "../formats/limits";
import { unpack } from "../formats/unpack";
import { Client } from "./client";
import { saveFile, saveFiles, type RemoteFile } from "./save";
import {
  baseAddress,
  encodePath,
  type Listing,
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

function connect({ label }: RemoteSource): Client {
  return new Client({
    name: "GitHub",
    base: baseAddress("GITHUB_API_URL", "https://api.github.com"),
    addressSetting: "GITHUB_API_URL",
    tokenSetting: "GITHUB_TOKEN",
    source: label,
  });
}

const apiOf = (client: Client, { repository }: RemoteSource) =>
  `${client.service.base}/repos/${repository}`;

async function commitOf(client: Client, source: RemoteSource): Promise<string> {
  const commit = await client.read(
    `${apiOf(client, source)}/commits/${encodePath(source.revision ?? "HEAD")}`,
    "application/vnd.github.sha",
  );
  const sha = (await commit.text()).trim();
  if (!/^[\da-f]{40,64}$/.test(sha)) throw client.unexpected("it names no commit");
  return sha;
}

const treeSchema = z.object({
  truncated: z.boolean().optional(),
  tree: z.array(z.object({ path: z.string(), type: z.string(), size: z.number().default(0) })),
});

/**
 * A file in Git LFS is listed with the size of its pointer. Every download fetches the whole
 * archive.
 */
export async function listRepository(source: RemoteSource): Promise<Listing> {
  const client = connect(source);
  const sha = await commitOf(client, source);
  const reply = await client.read(
    `${apiOf(client, source)}/git/trees/${sha}?recursive=1`,
    "application/vnd.github+json",
  );
  const { data } = treeSchema.safeParse(await reply.json().catch(() => null));
  if (!data) throw client.unexpected("it gives no list of files");
  if (data.truncated) throw pastLimit("files", source.label);
  return {
    files: data.tree
      .filter(({ type, path }) => type === "blob" && !isLitter(path))
      .map(({ path, size }) => ({ name: path, size })),
    async download(chosen, folder, onProgress) {
      const names = new Set(chosen.map(({ name }) => name));
      const choose = (files: SourceFile[]) => files.filter(({ name }) => names.has(name));
      const into = await mkdtemp(join(folder, "archive-"));
      return downloadRepository({ ...source, revision: sha }, choose, into, onProgress);
    },
  };
}

/**
 * A repository comes as one archive, because GitHub allows only 60 requests an hour without a
 * token.
 */
export async function downloadRepository(
  source: RemoteSource,
  choose: (files: SourceFile[]) => SourceFile[],
  folder: string,
  onProgress?: OnProgress,
): Promise<SourceFile[]> {
  const { label } = source;
  const client = connect(source);
  const api = apiOf(client, source);
  const sha = await commitOf(client, source);

  onProgress?.(0, 1);
  const address = () => `${api}/zipball/${sha}`;
  const archive = await saveFile(
    client,
    { name: "The archive", version: sha, address },
    join(folder, "archive"),
  );
  // The enclosing folder is named after the commit, and must not become part of any document's id.
  const all = (await unpack([{ ...archive, name: `${label}.zip` }], folder)).map((file) => ({
    ...file,
    name: file.name.replace(/^[^/]+-[\da-f]{7,64}\//, ""),
  }));
  const files = choose(all);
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
      large.push({
        name: file.name,
        version: sha,
        address: () => contentAddress(file.name),
        ...pointer,
      });
    else whole.push(file);
  }
  const bytes = [...whole, ...large].reduce((sum, { size = 0 }) => sum + size, 0);
  checkLimit("unpacked", bytes, label);
  onProgress?.(1, 1 + large.length);
  return whole.concat(
    await saveFiles(client, large, folder, (done, total) => onProgress?.(1 + done, 1 + total)),
  );
}
