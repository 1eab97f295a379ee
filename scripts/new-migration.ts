// Writes the migration that takes the existing ones to prisma/schema.prisma. Usage: npm run
// migration -- NAME
import { mkdirSync, writeFileSync } from "node:fs";
import { withScratch } from "../lib/formats/disk/files";
import { packagePath } from "../lib/runtime/package-root";
import { connect, disconnect } from "../lib/store/connect";
import { openEmbedded } from "../lib/store/embedded/open";
import { migrate, migrationNames } from "../lib/store/migrate";
import { schemaDiff } from "../lib/testing/schema-diff";

const sql = await withScratch(async (folder) => {
  const embedded = await openEmbedded(folder, "command");
  connect(embedded.url, { embedded: true });
  try {
    await migrate();
    return await schemaDiff(embedded.url);
  } finally {
    await disconnect();
    await embedded.close();
  }
});

if (sql) {
  const folder = packagePath(
    "prisma",
    "migrations",
    `${String(migrationNames().length + 1).padStart(4, "0")}_${process.argv[2] ?? "change"}`,
  );
  mkdirSync(folder);
  writeFileSync(`${folder}/migration.sql`, sql);
}
console.log(sql || "The migrations already match the schema.");
