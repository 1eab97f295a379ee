// The embedded database has one session, so a backup that read through it would stop the site. It
// reads a copy of the files instead, made as Postgres's own base backups are: the control file,
// then the data, then the write-ahead log. Opening the copy replays the log from the control file's
// checkpoint, which mends every page that changed meanwhile and ends at one moment.
import { closeSync, constants, openSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, rm, stat, statfs } from "node:fs/promises";
import { dirname, join } from "node:path";
import { tryLock } from "fs-native-extensions";
import { UserError } from "../../errors";

const CONTROL = join("global", "pg_control");
const LOG = "pg_wal";
const MAX_TRIES = 5;
/** The copy may lie on the site's own disk, which must not fill. */
const MARGIN_BYTES = 256 << 20;

/** Any file that is always there will do. Postgres itself never locks this one. */
const openLock = (database: string) => openSync(join(database, "PG_VERSION"), "r+");

/** A checkpoint removes log that a copy needs, so the site puts it off while this holds. */
export function isBeingCopied(database: string): boolean {
  const lock = openLock(database);
  const isFree = tryLock(lock);
  closeSync(lock);
  return !isFree;
}

/** The database removes files as it runs. The log tells the copy of that. */
function unlessGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

async function copyFolder(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true, mode: 0o700 });
  const entries = (await readdir(from, { withFileTypes: true }).catch(unlessGone)) ?? [];
  // By name, so that the log is copied in the order in which it is written.
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const source = join(from, entry.name);
    const target = join(to, entry.name);
    if (entry.name === LOG) continue;
    if (entry.isDirectory()) await copyFolder(source, target);
    else await copyFile(source, target, constants.COPYFILE_FICLONE).catch(unlessGone);
  }
}

async function checkRoom(database: string, folder: string): Promise<void> {
  let needed = MARGIN_BYTES;
  for (const name of await readdir(database, { recursive: true }))
    needed += (await stat(join(database, name)).catch(unlessGone))?.size ?? 0;
  const { bavail, bsize } = await statfs(folder);
  if (bavail * bsize < needed)
    throw new UserError(
      "unavailable",
      `A backup of a running site needs ${Math.ceil(needed / 2 ** 20)} MB free in ${dirname(folder)}. Free some, set TMPDIR to another disk, or stop the site first.`,
    );
}

/** Copies a database that another process is running, without asking anything of that process. */
export async function copyRunning(database: string, copy: string): Promise<void> {
  await checkRoom(database, dirname(copy));
  const lock = openLock(database);
  try {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      tryLock(lock, { shared: true });
      const control = await readFile(join(database, CONTROL));
      await copyFolder(database, copy);
      await copyFolder(join(database, LOG), join(copy, LOG));
      // Each checkpoint rewrites the control file before it removes any log.
      if (control.equals(await readFile(join(database, CONTROL)))) return;
      await rm(copy, { recursive: true });
    }
  } finally {
    closeSync(lock);
  }
  throw new UserError("conflict", "The site kept restarting during the backup. Try again.");
}
