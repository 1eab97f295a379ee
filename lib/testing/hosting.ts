import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { onTestFinished } from "vitest";
import { newDatabase } from "./database";
import { invoices, writeInvoices } from "./fixtures";
import { cli, startProcess, startSite } from "./site";

type Env = Record<string, string>;

/**
 * A database and the processes on it, all removed when the test ends. Dead processes' jobs are
 * taken over quickly.
 */
export async function newHosting(settings: Env = {}, options: { embedded?: boolean } = {}) {
  const database = await newDatabase(options);
  const scratch = join(database.folder, "scratch");
  mkdirSync(scratch);
  const env = {
    ...database.env,
    TMPDIR: scratch,
    EXTRACTBENCH_LOG: "info",
    EXTRACTBENCH_LEASE_SECONDS: "2",
    EXTRACTBENCH_RETRY_SECONDS: "0.1",
    ...settings,
  };
  const started: Promise<{ stop(signal: NodeJS.Signals): Promise<unknown> }>[] = [];
  const track = <T extends (typeof started)[number]>(starting: T) => (
    started.push(starting),
    starting
  );
  onTestFinished(async () => {
    await Promise.allSettled(started.map(async (each) => (await each).stop("SIGKILL")));
    await database.remove();
  });

  return {
    env,
    folder: database.folder,
    site: (more: Env = {}, ...flags: string[]) => track(startSite({ ...env, ...more }, ...flags)),
    worker: (more: Env = {}) =>
      track(startProcess({ ...env, ...more }, ["worker"], /the worker is ready/)),
    start: (args: string[], ready: RegExp) => track(startProcess(env, args, ready)),
    token: (name = "ada") => cli(env, "token", "--email", `${name}@example.com`),
    /** Imports the invoices as the benchmark `invoices`, and returns their folder. */
    async importInvoices(documents = invoices()) {
      const folder = writeInvoices(join(database.folder, "invoices"), documents);
      await cli(env, "import", folder, "--slug", "invoices");
      return folder;
    },
    write(name: string, content: string | Uint8Array) {
      writeFileSync(join(database.folder, name), content);
      return join(database.folder, name);
    },
    /** The embedded database can be asked only while the site runs. */
    async sql(text: string) {
      const client = new pg.Client(
        env.DATABASE_URL || readFileSync(join(env.EXTRACTBENCH_DATA, "address"), "utf8"),
      );
      await client.connect();
      return (await client.query(text).finally(() => client.end())).rows;
    },
  };
}

export type Hosting = Awaited<ReturnType<typeof newHosting>>;
