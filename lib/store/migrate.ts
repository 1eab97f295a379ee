import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type pg from "pg";
import { UserError } from "../errors";
import { packagePath } from "../runtime/package-root";
import { inTransaction } from "./client";
import { adoptImports } from "./migrations/adopt-imports";
import { listQuestions } from "./migrations/list-questions";
import { gatherSystems } from "./migrations/gather-systems";
import { nameFigureColumns } from "./migrations/name-figure-columns";

const LOCK = 72707369;

/** What SQL cannot do. A step runs right after its migration's SQL, in the same transaction. */
const DATA_STEPS: Record<string, (client: pg.ClientBase) => Promise<void>> = {
  "0004_systems_and_readings": async (client) => {
    await nameFigureColumns(client);
    await gatherSystems(client);
  },
  "0014_changes_and_questions": async (client) => {
    await listQuestions(client);
    await adoptImports(client);
  },
};

// Prisma's own table, so that its tools can tell where a database stands.
const HISTORY = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id VARCHAR(36) PRIMARY KEY, checksum VARCHAR(64) NOT NULL, finished_at TIMESTAMPTZ, migration_name VARCHAR(255) NOT NULL,
  logs TEXT, rolled_back_at TIMESTAMPTZ, started_at TIMESTAMPTZ NOT NULL DEFAULT now(), applied_steps_count INTEGER NOT NULL DEFAULT 0)`;

export function migrationNames(): string[] {
  const entries = readdirSync(packagePath("prisma", "migrations"), { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? entry.name : [])).sort();
}

export async function appliedMigrations(client: pg.ClientBase): Promise<string[]> {
  const { rows } = await client.query<{ migration_name: string }>(
    "SELECT migration_name FROM _prisma_migrations WHERE finished_at IS NOT NULL ORDER BY 1",
  );
  return rows.map((row) => row.migration_name);
}

/**
 * Applies what is missing, in the caller's transaction and under a lock, so that any number of
 * processes can start at once.
 */
export async function applyMigrations(client: pg.ClientBase, names: string[]): Promise<void> {
  await client.query(`SELECT pg_advisory_xact_lock(${LOCK}); ${HISTORY}`);
  const applied = await appliedMigrations(client);
  const unknown = applied.find((name) => !names.includes(name));
  if (unknown)
    throw new UserError(
      "conflict",
      `The database is from a newer release (migration ${unknown}). Upgrade before opening it.`,
    );
  for (const name of names.filter((each) => !applied.includes(each))) {
    const sql = readFileSync(packagePath("prisma", "migrations", name, "migration.sql"));
    await client.query(sql.toString());
    await DATA_STEPS[name]?.(client);
    await client.query(
      "INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count) VALUES ($1, $2, $3, now(), 1)",
      [randomUUID(), createHash("sha256").update(sql).digest("hex"), name],
    );
  }
}

export function migrate(): Promise<void> {
  return inTransaction("BEGIN", (client) => applyMigrations(client, migrationNames()));
}
