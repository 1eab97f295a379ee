// Runs a command with TEST_DATABASE_URL naming a PostgreSQL server that exists only while it runs.
import { spawnSync } from "node:child_process";
import { startCluster } from "../lib/testing/cluster";

const [command, ...args] = process.argv.slice(2);
const cluster = await startCluster();
const { status } = spawnSync(command!, args, {
  stdio: "inherit",
  env: { ...process.env, TEST_DATABASE_URL: cluster.url },
});
await cluster.remove();
process.exitCode = status ?? 1;
