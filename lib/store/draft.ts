import {
  closeSync,
  createWriteStream,
  existsSync,
  fsyncSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Writable } from "node:stream";
import { tryLock } from "fs-native-extensions";
import { UserError } from "../errors";
import { newId } from "./client";

const SUFFIX = ".extractbench.partial";

/** A writer holds its draft's lock for as long as it lives, so a free one has been abandoned. */
function removeIfAbandoned(path: string): void {
  try {
    const descriptor = openSync(path, "r+");
    const abandoned = tryLock(descriptor);
    closeSync(descriptor);
    if (abandoned) rmSync(path);
  } catch {
    // It is another user's, or it has just been finished.
  }
}

/**
 * Writes a private file that appears only when it is whole. What a killed process left in the same
 * folder is removed first.
 */
export async function writeWhole(
  file: string,
  write: (draft: Writable) => Promise<void>,
): Promise<void> {
  const folder = dirname(file);
  if (!existsSync(folder)) throw new UserError("bad_input", `There is no folder at ${folder}.`);
  for (const name of readdirSync(folder).filter((each) => each.endsWith(SUFFIX)))
    removeIfAbandoned(join(folder, name));

  const draft = `${file}.${newId()}${SUFFIX}`;
  const fd = openSync(draft, "wx", 0o600);
  tryLock(fd);
  const discard = () => rmSync(draft, { force: true });
  process.once("exit", discard);
  const stream = createWriteStream(draft, { fd, autoClose: false });
  try {
    await write(stream);
    fsyncSync(fd);
    renameSync(draft, file);
  } finally {
    // This closes the file, and with it the lock.
    stream.destroy();
    process.off("exit", discard);
    discard();
  }
}
