import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const DEBIAN = "/usr/lib/postgresql";
const run = promisify(execFile);

/** The folder of Debian's Postgres programs, if they are installed. */
export const POSTGRES_PROGRAMS = (existsSync(DEBIAN) ? readdirSync(DEBIAN) : [])
  .map((version) => join(DEBIAN, version, "bin"))
  .findLast((folder) => existsSync(join(folder, "initdb")));

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A Postgres server of the test's own, which it may crash. */
export async function startCluster() {
  const folder = mkdtempSync(join(tmpdir(), "extractbench-cluster-"));
  const data = join(folder, "data");
  // Postgres refuses to run as root.
  const idOf = async (flag: string) => Number((await run("id", [flag, "postgres"])).stdout);
  const user =
    process.getuid?.() === 0 ? { uid: await idOf("-u"), gid: await idOf("-g") } : undefined;
  if (user) await run("chown", ["postgres", folder]);
  const program = (name: string, ...args: string[]) =>
    run(join(POSTGRES_PROGRAMS!, name), ["-D", data, ...args], { ...user, cwd: folder });

  await program(
    "initdb",
    "--no-sync",
    "--auth=trust",
    "--username=postgres",
    "--encoding=UTF8",
    "--locale=C",
  );
  const port = await freePort();
  const options = `-p ${port} -k ${folder} -c listen_addresses=127.0.0.1`;
  const start = () => program("pg_ctl", "start", "-l", join(folder, "log"), "-o", options);
  const stop = (mode: "fast" | "immediate") => program("pg_ctl", "stop", "-m", mode);
  await start();
  return {
    url: `postgresql://postgres@127.0.0.1:${port}/postgres`,
    start,
    stop,
    async remove() {
      if (existsSync(join(data, "postmaster.pid"))) await stop("immediate");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
