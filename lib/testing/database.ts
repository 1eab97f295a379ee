import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";

/** A Postgres server on which tests may create databases. Without one they use the embedded database. */
export const TEST_SERVER = process.env.TEST_DATABASE_URL;

async function onServer(sql: string): Promise<void> {
  const client = new pg.Client(TEST_SERVER);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

export interface TestDatabase {
  /** The settings that point a process at it. */
  env: { EXTRACTBENCH_DATA: string; DATABASE_URL: string };
  /** A scratch folder that goes with it. */
  folder: string;
  remove(): Promise<void>;
}

/** An empty database. */
export async function newDatabase({ embedded = !TEST_SERVER } = {}): Promise<TestDatabase> {
  const folder = mkdtempSync(join(tmpdir(), "extractbench-test-"));
  const name = `extractbench_test_${randomBytes(6).toString("hex")}`;
  if (!embedded) await onServer(`CREATE DATABASE ${name}`);
  return {
    folder,
    env: {
      EXTRACTBENCH_DATA: join(folder, "data"),
      DATABASE_URL: embedded ? "" : Object.assign(new URL(TEST_SERVER!), { pathname: `/${name}` }).href,
    },
    async remove() {
      if (!embedded) await onServer(`DROP DATABASE ${name} WITH (FORCE)`);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
