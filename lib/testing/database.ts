import { randomBytes } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { packagePath } from "../runtime/package-root";

/**
 * A Postgres server on which tests may create databases. Without one they use the embedded
 * database.
 */
export const TEST_SERVER = process.env.TEST_DATABASE_URL;

async function onServer(sql: string): Promise<void> {
  const client = new pg.Client(TEST_SERVER);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/**
 * Setting up an embedded database takes seconds, so tests copy one that has been set up and has no
 * tables.
 */
export async function copyEmptyEmbedded(folder: string): Promise<void> {
  const { version } = JSON.parse(
    readFileSync(packagePath("node_modules/@electric-sql/pglite/package.json"), "utf8"),
  );
  const template = packagePath("node_modules", ".cache", `empty-pglite-${version}`);
  if (!existsSync(template)) {
    const draft = `${template}-${randomBytes(6).toString("hex")}`;
    mkdirSync(draft, { recursive: true });
    const { PGlite } = await import("@electric-sql/pglite");
    await (await PGlite.create(draft)).close();
    try {
      renameSync(draft, template);
    } catch {
      // Another test file made it first.
      rmSync(draft, { recursive: true });
    }
  }
  cpSync(template, folder, { recursive: true });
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
  await (embedded
    ? copyEmptyEmbedded(join(folder, "data", "postgres"))
    : onServer(`CREATE DATABASE ${name}`));
  return {
    folder,
    env: {
      EXTRACTBENCH_DATA: join(folder, "data"),
      DATABASE_URL: embedded
        ? ""
        : Object.assign(new URL(TEST_SERVER!), { pathname: `/${name}` }).href,
    },
    async remove() {
      if (!embedded) await onServer(`DROP DATABASE ${name} WITH (FORCE)`);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
