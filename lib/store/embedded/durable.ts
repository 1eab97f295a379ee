import {
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

/** All of them are resident from the start, and the system caches the files anyway. */
const FEW_BUFFERS = ["-c", "shared_buffers=16MB"];

interface Emscripten {
  NODEFS: { stream_ops: { fsync?(stream: { nfd: number }): number } };
}

/** PGlite's own file system ignores fsync. This one passes it to the disk. */
class SyncingFS extends NodeFS {
  override async init(...args: Parameters<NodeFS["init"]>) {
    const result = await super.init(...args);
    result.emscriptenOpts.preRun!.push((module) => {
      (module as unknown as Emscripten).NODEFS.stream_ops.fsync = ({ nfd }) => {
        if (process.platform !== "win32" || fstatSync(nfd).isFile()) fsyncSync(nfd);
        return 0;
      };
    });
    return result;
  }
}

function syncPath(path: string): void {
  // Windows cannot sync a folder, nor a file that is open only for reading.
  if (process.platform === "win32") return;
  const descriptor = openSync(path, "r");
  fsyncSync(descriptor);
  closeSync(descriptor);
}

/** Sets the database up under another name first, so that a crash cannot leave half of one. */
async function initialise(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  const startParams = [...PGlite.defaultStartParams, ...FEW_BUFFERS];
  await (await PGlite.create(draft, { startParams, initDbStartParams: FEW_BUFFERS })).close();
  for (const name of [".", ...readdirSync(draft, { recursive: true, encoding: "utf8" })])
    syncPath(join(draft, name));
  renameSync(draft, folder);
  syncPath(dirname(folder));
}

/**
 * Opens the database so that a commit survives a power cut. PGlite starts with fsync off, and has
 * no fdatasync.
 */
export async function openDurably(folder: string): Promise<PGlite> {
  if (!existsSync(folder)) await initialise(folder);
  const startParams = [
    ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
    "-c",
    "wal_sync_method=fsync",
    "-c",
    "TimeZone=UTC",
    ...FEW_BUFFERS,
  ];
  return PGlite.create({ fs: new SyncingFS(folder), startParams });
}
