// An upload's files as they were sent, so that they can be read again and given back.
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { SourceFile } from "../formats/disk/files";
import { streamValue } from "./chunks";
import type { Upload } from "./generated/client";
import { fileName, uploadPrefix } from "./keys";

/**
 * None for an upload from before files were kept, or for outputs that were fetched from their
 * source.
 */
export function keptFiles({ id, files }: Pick<Upload, "id" | "files">, prefix = uploadPrefix(id)) {
  return (files as { name: string; size: number }[]).map((file, index) => ({
    ...file,
    read: () => streamValue(prefix + fileName(index)),
  }));
}

export async function restoreFiles(
  upload: Pick<Upload, "id" | "files">,
  folder: string,
  prefix?: string,
): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  for (const { name, read } of keptFiles(upload, prefix)) {
    const path = join(folder, String(files.length));
    const copy = createWriteStream(path);
    await pipeline(read(), copy);
    files.push({ name, size: copy.bytesWritten, path });
  }
  return files;
}
