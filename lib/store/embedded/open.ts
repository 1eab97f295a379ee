import { once } from "node:events";
import {
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statfsSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import { tryLock } from "fs-native-extensions";
import { messageOf, UserError } from "../../errors";
import { log } from "../../runtime/log";
import { packagePath } from "../../runtime/package-root";
import { copyRunning } from "./snapshot";

/**
 * The site shares the database that it runs with commands. A command that runs it shares it with
 * nobody. A backup is a command that reads a copy, if the site is running.
 */
export type Purpose = "site" | "command" | "backup";

export interface Embedded {
  url: string;
  close(): Promise<void>;
}

const LOG_SEGMENT_BYTES = 16 << 20;
const PATIENCE_MS = { site: 5_000, command: 120_000, backup: 120_000 };

function readAddress(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return undefined;
  }
}

/** PGlite only aborts, without saying why, when it has no room to start or to extend its log. */
function faultIn(folder: string, error: unknown): string {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize < LOG_SEGMENT_BYTES ? "its disk is full." : messageOf(error);
}

async function start(
  folder: string,
  lock: number,
  addressFile: string,
  purpose: Purpose,
): Promise<Embedded> {
  rmSync(addressFile, { force: true });
  // Optimising Postgres's WebAssembly takes seconds and, on Node 24, 500 MB at its peak. Short
  // queries gain nothing from it.
  setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
  // A thread of its own keeps queries from blocking pages, and cannot outlive the process that
  // holds the lock.
  const thread = new Worker(packagePath("dist", "database.js"), {
    workerData: join(folder, "postgres"),
  });
  const [url] = (await once(thread, "message").catch((error: unknown) => {
    throw new UserError(
      "unavailable",
      `The database in ${folder} cannot be opened: ${faultIn(folder, error)}`,
    );
  })) as [string];
  thread.on("error", (error) => {
    log.fatal({ err: error }, `the embedded database stopped: ${faultIn(folder, error)}`);
    process.exit(1);
  });
  if (purpose === "site") {
    writeFileSync(`${addressFile}.new`, url, { mode: 0o600 });
    renameSync(`${addressFile}.new`, addressFile);
  }
  return {
    url,
    async close() {
      rmSync(addressFile, { force: true });
      thread.postMessage("close");
      await once(thread, "message");
      await thread.terminate();
      closeSync(lock);
    },
  };
}

async function openCopy(folder: string): Promise<Embedded> {
  const scratch = mkdtempSync(join(tmpdir(), "extractbench-scratch-"));
  const remove = () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  process.once("exit", remove);
  await copyRunning(join(folder, "postgres"), join(scratch, "postgres"));
  const { url, close } = await openEmbedded(scratch, "command");
  return { url, close: () => close().finally(remove) };
}

/**
 * Two processes on one data folder would corrupt it, so only the holder of its lock runs the
 * database.
 */
export async function openEmbedded(folder: string, purpose: Purpose): Promise<Embedded> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const lock = openSync(join(folder, "lock"), "a+", 0o600);
  const addressFile = join(folder, "address");
  for (let waited = 0; !tryLock(lock); waited += 100) {
    const url = readAddress(addressFile);
    const gaveUp = waited >= PATIENCE_MS[purpose];
    if (url || gaveUp) closeSync(lock);
    if (url && purpose === "backup") return openCopy(folder);
    if (url && purpose === "command") return { url, close: async () => {} };
    if (url || gaveUp) {
      throw new UserError(
        "conflict",
        `The data folder ${folder} is in use by another extractbench process. Stop it, or set EXTRACTBENCH_DATA to another folder.`,
      );
    }
    await sleep(100);
  }
  return start(folder, lock, addressFile, purpose);
}
