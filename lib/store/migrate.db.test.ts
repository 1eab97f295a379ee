import { expect, test } from "vitest";
import { schemaDiff } from "../testing/schema-diff";
import { useServices } from "../testing/services";
import { pool } from "./client";
import { migrate, migrationNames } from "./migrate";

useServices();

test("the migrations give exactly the Prisma schema", async () => {
  expect(await schemaDiff(pool().options.connectionString)).toBe("");
});

test("migrating again, even twice at once, applies nothing more", async () => {
  await Promise.all([migrate(), migrate()]);
  const { rows } = await pool().query("SELECT migration_name FROM _prisma_migrations ORDER BY 1");
  expect(rows.map((row) => row.migration_name)).toEqual(migrationNames());
});

test("a database from a newer release is refused", async () => {
  await pool().query(
    "INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('x', '', '9999_future', now())",
  );
  await expect(migrate()).rejects.toThrow(/newer release.*9999_future/);
});
