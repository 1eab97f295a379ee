import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import type { SchemaEngine } from "@prisma/schema-engine-wasm";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import pg from "pg";
import { packagePath } from "../runtime/package-root";

const CHAR = 18;
const TEXT = 25;

/**
 * The SQL that would bring a database in line with prisma/schema.prisma. Prisma's native engine is
 * a download, so this uses its WebAssembly one.
 */
export async function schemaDiff(connectionString: string): Promise<string> {
  const wasm = createRequire(import.meta.url)
    .resolve("@prisma/schema-engine-wasm")
    .replace(/\.js$/, "_bg.wasm");
  const glue = bindings as unknown as WebAssembly.ModuleImports & {
    __wbg_set_wasm(exports: unknown): void;
    SchemaEngine: typeof SchemaEngine;
  };
  const { instance } = await WebAssembly.instantiate(readFileSync(wasm), {
    "./schema_engine_bg.js": glue,
  });
  glue.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();

  // The adapter does not know the one-byte type that Postgres's catalogue uses.
  const pool = new pg.Pool({ connectionString });
  const query = pool.query.bind(pool) as (...args: unknown[]) => Promise<pg.QueryResult>;
  Object.assign(pool, {
    async query(...args: unknown[]) {
      const result = await query(...args);
      for (const field of result.fields ?? [])
        if (field.dataTypeID === CHAR) field.dataTypeID = TEXT;
      // Postgres 18 lists NOT NULL among its constraints, a kind that the engine does not expect.
      const kind = result.fields?.findIndex(({ name }) => name === "constraint_type") ?? -1;
      if (kind >= 0)
        result.rows = result.rows.filter(
          (row: unknown[]) => row[kind] !== null && row[kind] !== "n",
        );
      return result;
    },
  });
  try {
    const files = [
      {
        path: "schema.prisma",
        content: readFileSync(packagePath("prisma", "schema.prisma"), "utf8"),
      },
    ];
    const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool));
    const engine = await glue.SchemaEngine.new(
      { datamodels: [[files[0]!.path, files[0]!.content]] },
      () => {},
      adapter,
    );
    const { stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: "." },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: null,
      filters: { externalTables: [], externalEnums: [] },
    });
    return stdout?.includes("This is an empty migration") ? "" : (stdout ?? "");
  } finally {
    await pool.end();
  }
}
