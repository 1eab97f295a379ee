import { createHash } from "node:crypto";
import { constants } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { digestOf } from "../digest";
import type { SourceFile } from "../formats/disk/files";
import { checkLimit } from "../formats/disk/limits";
import type { Client } from "./client";
import { Transient } from "./retry";
import type { OnProgress } from "./source";

const AT_ONCE = 4;

export interface RemoteFile {
  name: string;
  /** The commit that it is from. */
  version: string;
  /** Asked for at each attempt, since a signed address expires. */
  address(): string | Promise<string>;
  size?: number;
  sha256?: string;
}

/**
 * Streams a file to `path`. One of known size resumes where it was cut off, in this run or an
 * earlier one; an archive that is made on request may differ the next time, so it starts again.
 */
export async function saveFile(
  client: Client,
  file: RemoteFile,
  path: string,
): Promise<SourceFile> {
  const { name } = file;
  const handle = await open(path, constants.O_RDWR | constants.O_CREAT);
  let size = 0;
  let hash = createHash("sha256");

  // Whatever is on disk is always the start of the file, so that a later run can go on from it.
  async function restart() {
    size = 0;
    hash = createHash("sha256");
    await handle.truncate(0);
  }

  async function isSavedAlready() {
    for await (const chunk of handle.createReadStream({ autoClose: false })) {
      hash.update(chunk as Buffer);
      size += (chunk as Buffer).length;
    }
    return size === file.size && matchesChecksum();
  }

  const matchesChecksum = () => !file.sha256 || hash.copy().digest("hex") === file.sha256;

  async function attempt() {
    if (file.size === undefined || size >= file.size) await restart();
    // Sizes and ranges count the file's own bytes, not compressed ones.
    const headers = { "accept-encoding": "identity", ...(size > 0 && { range: `bytes=${size}-` }) };
    await client.get(await file.address(), headers, async ({ status, headers, body }) => {
      const from =
        status === 206 ? Number(/^bytes (\d+)-/.exec(headers.get("content-range") ?? "")?.[1]) : 0;
      if (from !== size) await restart();
      if (from !== size) throw new Transient("another part arrived than was asked for");
      // A listed size is its own limit, and whoever chose the file has seen it.
      const checkSize = (bytes: number) =>
        file.size === undefined && checkLimit("unpacked", bytes, name);
      checkSize(Number(headers.get("content-length")));
      for await (const chunk of body) {
        checkSize(size + chunk.length);
        if (size + chunk.length > (file.size ?? Infinity)) {
          await restart();
          throw new Transient(`it is longer than its listed ${file.size} bytes`);
        }
        for (let written = 0; written < chunk.length;)
          written += (await handle.write(chunk, written, chunk.length - written, size + written))
            .bytesWritten;
        hash.update(chunk);
        size += chunk.length;
      }
    });
    if (size < (file.size ?? 0))
      throw new Transient(`it was cut off after ${size} of ${file.size} bytes`);
    if (!matchesChecksum()) throw new Transient("it does not match its checksum");
  }

  try {
    if (!(await isSavedAlready()))
      await client.persist(`${name} of ${client.service.source}`, attempt);
    return { name, path, size };
  } finally {
    await handle.close();
  }
}

/**
 * Saves files a few at a time, under digests: a remote name never reaches the disk. The first fault
 * stops them all.
 */
export async function saveFiles(
  client: Client,
  files: RemoteFile[],
  folder: string,
  onProgress?: OnProgress,
): Promise<SourceFile[]> {
  const saved = new Array<SourceFile>(files.length);
  const waiting = files.entries();
  const faults: unknown[] = [];
  let done = 0;
  async function work() {
    try {
      for (const [at, file] of waiting) {
        saved[at] = await saveFile(
          client,
          file,
          join(folder, digestOf([`${file.sha256 ?? file.version}/${file.name}`])),
        );
        done++;
        onProgress?.(done, files.length);
      }
    } catch (error) {
      faults.push(error);
      client.stop();
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  if (faults.length) throw faults[0];
  return saved;
}
