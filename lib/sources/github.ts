import { existsSync } from "node:fs";
import { mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { isLitter, readBytes, type SourceFile } from "../formats/disk/files";
import { checkLimit, pastLimit } from "../formats/disk/limits";
import { unpack } from "../formats/disk/unpack";
import { sum } from "../stats/sample";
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
  tree: z.array(
    z.object({
      path: z.string(),
      type: z.string(),
      size: z.number().default(0),
      sha: z.string().optional(),
    }),
  ),
});

/** A file in Git LFS is listed with the size of its pointer. */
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
    source: source.label,
    commit: sha,
    files: data.tree
      .filter(({ type, path }) => type === "blob" && !isLitter(path))
      .map(({ path, size, sha: blob }) => ({ name: path, size, blob })),
  };
}

/** One small file, without the archive around it. */
export async function readRepositoryFile(source: RemoteSource, path: string) {
  const client = connect(source);
  const commit = await commitOf(client, source);
  const reply = await connect({ ...source, label: `${path} in ${source.label}` }).read(
    `${apiOf(client, source)}/contents/${encodePath(path)}?ref=${commit}`,
    "application/vnd.github.raw+json",
  );
  return { commit, bytes: new Uint8Array(await reply.arrayBuffer()) };
}

type Choose = (files: SourceFile[]) => SourceFile[];

/**
 * A repository comes as one archive, because GitHub allows only 60 requests an hour without a
 * token. What it held is noted in `folder`, so that a later choice from it needs no second
 * download.
 */
async function filesOfArchive(
  client: Client,
  source: RemoteSource,
  { sha, choose, folder }: { sha: string; choose: Choose; folder: string },
): Promise<SourceFile[]> {
  const index = join(folder, `${sha}.json`);
  if (existsSync(index)) {
    const kept = choose(JSON.parse(await readFile(index, "utf8")) as SourceFile[]);
    if (kept.every(({ path }) => existsSync(path))) return kept;
  }
  const into = await mkdtemp(join(folder, "archive-"));
  const address = () => `${apiOf(client, source)}/zipball/${sha}`;
  const archive = await saveFile(
    client,
    { name: "The archive", version: sha, address },
    join(into, "archive"),
  );
  // The enclosing folder is named after the commit, and must not become part of any document's id.
  const all = (await unpack([{ ...archive, name: `${source.label}.zip` }], into)).map((file) => ({
    ...file,
    name: file.name.replace(/^[^/]+-[\da-f]{7,64}\//, ""),
  }));
  await rm(archive.path);
  await writeFile(join(into, "index.json"), JSON.stringify(all));
  await rename(join(into, "index.json"), index);
  return choose(all);
}

/** Without `commit`, the source's revision is looked up first. */
export async function downloadRepository(
  source: RemoteSource,
  { choose, commit }: { choose: Choose; commit?: string },
  folder: string,
  onProgress?: OnProgress,
): Promise<SourceFile[]> {
  const { label } = source;
  const client = connect(source);
  const api = apiOf(client, source);
  const sha = commit ?? (await commitOf(client, source));

  onProgress?.(0, 1);
  const files = await filesOfArchive(client, source, { sha, choose, folder });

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
  const bytes = sum([...whole, ...large].map(({ size = 0 }) => size));
  checkLimit("unpacked", bytes, label);
  onProgress?.(1, 1 + large.length);
  return whole.concat(
    await saveFiles(client, large, folder, (done, total) => onProgress?.(1 + done, 1 + total)),
  );
}
