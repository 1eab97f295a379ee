import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "../../lib/runtime/package-root";
import { writeChunks } from "../../lib/store/chunks";
import { pool } from "../../lib/store/client";
import { connect, disconnect } from "../../lib/store/connect";
import { invoicePredictions } from "../../lib/testing/fixtures";
import type { apiOf } from "../../lib/testing/site";
import { secondsOf } from "./measure";

const FILLER_MB = 500;
const SUSPENDED_MS = 3000;
const PAUSE_MS = 100;

type Env = Record<string, string>;
type Api = ReturnType<typeof apiOf>;

/** Returns the database's size in megabytes. */
async function fill(env: Env): Promise<number> {
  connect(readFileSync(join(env.EXTRACTBENCH_DATA!, "address"), "utf8"), { embedded: true });
  try {
    const chunks = Array<Buffer>(FILLER_MB).fill(randomBytes(1 << 20));
    await writeChunks([{ key: "filler", chunks }]);
    await pool().query("CHECKPOINT");
    const { rows } = await pool().query("SELECT pg_database_size(current_database()) AS bytes");
    return Math.round(Number(rows[0].bytes) / 2 ** 20);
  } finally {
    await disconnect();
  }
}

async function backUpWithPauses(env: Env, file: string): Promise<void> {
  const backup = spawn(process.execPath, [packagePath("dist", "cli.js"), "backup", file], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(backup, "exit");
  // Early, while it copies, and later, while it writes.
  for (const runningMs of [1000, 6000]) {
    await sleep(runningMs);
    backup.kill("SIGSTOP");
    await sleep(SUSPENDED_MS);
    backup.kill("SIGCONT");
  }
  const [status] = await exited;
  if (status !== 0) throw new Error("The backup failed.");
}

/** Reads a board and stores an upload, again and again until the work has ended. */
async function longestWait(api: Api, work: Promise<unknown>): Promise<number> {
  const body = api.formOf({}, invoicePredictions({ seed: "backup", accuracy: 0.8 }));
  const read = () => api.json("/benchmarks/invoices/leaderboard");
  const write = () => api.json("/benchmarks/invoices/uploads", { method: "POST", body });
  let working = true;
  const ended = work.finally(() => (working = false));
  let longest = 0;
  for (; working; await sleep(PAUSE_MS))
    longest = Math.max(longest, await secondsOf(read), await secondsOf(write));
  await ended;
  return longest;
}

/** The site must be running on the embedded database, with the benchmark `invoices`. */
export async function longestWaitDuringBackup(env: Env, api: Api, folder: string) {
  const megabytes = await fill(env);
  const idle = await longestWait(api, sleep(2000));
  const during = await longestWait(api, backUpWithPauses(env, join(folder, "site.backup")));
  return { megabytes, idle, during };
}
