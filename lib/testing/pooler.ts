import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort } from "./cluster";
import { until } from "./until";

const PGBOUNCER = "/usr/sbin/pgbouncer";
export const HAS_POOLER = existsSync(PGBOUNCER);

/** Debian's PgBouncer in transaction mode, with only two connections to the server at `url`. */
export async function startPooler(url: string) {
  const folder = mkdtempSync(join(tmpdir(), "extractbench-pooler-"));
  chmodSync(folder, 0o755);
  const port = await freePort();
  const settings = join(folder, "pgbouncer.ini");
  writeFileSync(
    settings,
    `[databases]
postgres = host=127.0.0.1 port=${new URL(url).port} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
`,
  );
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? ["--user", "postgres"] : [];
  const child = spawn(PGBOUNCER, [...user, settings], { stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  let output = "";
  child.stderr.on("data", (chunk) => (output += chunk));
  await until("PgBouncer is up", () => output.includes("process up"));
  return {
    url: Object.assign(new URL(url), { port }).href,
    async remove() {
      child.kill("SIGKILL");
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
