import { mkdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hashSecret, newSecret } from "../accounts/secrets";
import { firstNote } from "../store/notes";

/** The name is stable, so that a download resumes, and nobody else on the machine can guess it. */
async function pathOf(slug: string): Promise<string> {
  const value = await firstNote("download folder", newSecret());
  // Named as scratch, so that one which is never finished is swept away.
  return join(tmpdir(), `extractbench-scratch-${hashSecret(`${value} ${slug}`).slice(0, 24)}`);
}

/** Where this machine keeps a board's downloads until they are stored. It outlives a kill. */
export async function downloadFolder(slug: string): Promise<string> {
  const path = await pathOf(slug);
  await mkdir(path, { recursive: true, mode: 0o700 });
  return path;
}

export async function removeDownloads(slug: string): Promise<void> {
  await rm(await pathOf(slug), { recursive: true, force: true });
}
