import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../errors";
import type { SourceFile } from "../formats/files";
import { downloadRepository } from "./github";
import { downloadDataset } from "./hugging-face";
import { parseSource, type OnProgress } from "./source";

export { isRemoteSource } from "./source";

const DOWNLOADERS = { hf: downloadDataset, github: downloadRepository };

/**
 * Downloads `hf:owner/name` or `github:owner/name`, perhaps `@revision`, into a new folder inside
 * `folder`. Progress counts files. A download that fails leaves nothing behind.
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
    const files = await DOWNLOADERS[remote.host](remote, into, onProgress);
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
