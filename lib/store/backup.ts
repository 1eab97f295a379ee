import { createReadStream, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import type pg from "pg";
import { isUserError, messageOf, UserError } from "../errors";
import { outageOf } from "../runtime/outages";
import { inTransaction } from "./client";
import { writeWhole } from "./draft";
import { appliedMigrations, applyMigrations, migrationNames } from "./migrate";

/**
 * A backup is gzipped text: a header that lists the migrations applied, then a line for each row
 * (its table, a tab, and the row as Postgres writes it in JSON), then "end". Rows come after those
 * that they refer to.
 */
interface Header {
  format: typeof FORMAT;
  migrations: string[];
}

const FORMAT = "extractbench backup 1";
const BATCH_BYTES = 4 << 20;

async function tablesInOrder(client: pg.ClientBase): Promise<string[]> {
  const { rows } = await client.query<{ name: string; needs: string[] }>(
    `SELECT t.relname::text AS name, array(SELECT r.relname::text FROM pg_constraint c JOIN pg_class r ON r.oid = c.confrelid WHERE c.conrelid = t.oid AND r.oid <> t.oid) AS needs
     FROM pg_class t WHERE t.relkind = 'r' AND t.relnamespace = current_schema()::regnamespace AND t.relname <> '_prisma_migrations' ORDER BY 1`,
  );
  const ordered = new Set<string>();
  while (ordered.size < rows.length)
    for (const { name, needs } of rows)
      if (needs.every((need) => ordered.has(need))) ordered.add(name);
  return [...ordered];
}

async function* dump(client: pg.ClientBase): AsyncIterable<string> {
  const tables = await tablesInOrder(client);
  if (!tables.length)
    throw new UserError(
      "conflict",
      "The database is empty, so nothing was written. Set EXTRACTBENCH_DATA or DATABASE_URL as they are for the site.",
    );
  yield `${JSON.stringify({ format: FORMAT, migrations: await appliedMigrations(client) } satisfies Header)}\n`;
  for (const table of tables) {
    await client.query(
      `DECLARE dump CURSOR FOR SELECT row_to_json(t)::text AS row FROM ${client.escapeIdentifier(table)} t`,
    );
    for (;;) {
      const { rows } = await client.query<{ row: string }>(
        `FETCH ${table === "Chunk" ? 16 : 500} FROM dump`,
      );
      if (!rows.length) break;
      yield rows.map(({ row }) => `${table}\t${row}\n`).join("");
    }
    await client.query("CLOSE dump");
  }
  yield "end\n";
}

function openText(file: string) {
  const text = createGunzip();
  // A fault of either stream reaches whoever reads the lines.
  pipeline(createReadStream(file), text).catch(() => {});
  return text.setEncoding("utf8");
}

async function isBackup(file: string): Promise<boolean> {
  const text = openText(file);
  const header = await linesOf(text)
    .next()
    .catch(() => undefined);
  text.destroy();
  return String(header?.value).includes(FORMAT);
}

/**
 * Writes everything as of one moment. The file appears only when it is whole, and only its owner
 * can read it.
 */
export async function backUp(file: string): Promise<void> {
  const isTaken = !!statSync(file, { throwIfNoEntry: false })?.size;
  if (isTaken && !(await isBackup(file)))
    throw new UserError("conflict", `${file} is there and is not a backup. Give another name.`);
  return writeWhole(file, (draft) =>
    inTransaction("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", (client) =>
      pipeline(dump(client), createGzip({ level: 1 }), draft),
    ),
  );
}

/** Not readline, which reads a thousand lines ahead of the database however long they are. */
async function* linesOf(text: AsyncIterable<string>): AsyncGenerator<string> {
  let rest = "";
  for await (const block of text) {
    const lines = block.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield* lines;
  }
}

async function load(client: pg.ClientBase, lines: AsyncIterator<string>): Promise<void> {
  const header = JSON.parse(String((await lines.next()).value)) as Header;
  if (header.format !== FORMAT) throw new Error("its header is not that of a backup");
  const unknown = header.migrations.find((name) => !migrationNames().includes(name));
  if (unknown)
    throw new UserError(
      "conflict",
      `The backup is from a newer release (migration ${unknown}). Upgrade before restoring it.`,
    );
  if ((await tablesInOrder(client)).length) {
    throw new UserError(
      "conflict",
      "The database is not empty. Restore into a new one: another EXTRACTBENCH_DATA folder, or an empty DATABASE_URL.",
    );
  }
  // The tables are made as they were, filled, and then brought up to date like any other database.
  await applyMigrations(client, header.migrations);

  let batch = { table: "", rows: [] as string[], bytes: 0 };
  for (;;) {
    const { value: line, done } = await lines.next();
    if (done) throw new Error("it is cut off");
    const table = line.slice(0, line.indexOf("\t"));
    if (
      batch.rows.length &&
      (line === "end" || table !== batch.table || batch.bytes > BATCH_BYTES)
    ) {
      const name = client.escapeIdentifier(batch.table);
      await client.query(
        `INSERT INTO ${name} SELECT * FROM json_populate_recordset(NULL::${name}, $1)`,
        [`[${batch.rows.join()}]`],
      );
      batch = { table, rows: [], bytes: 0 };
    }
    if (line === "end") break;
    batch.table = table;
    batch.rows.push(line.slice(table.length + 1));
    batch.bytes += line.length;
  }
  // Reading to the end checks the gzip's checksum.
  if (!(await lines.next()).done) throw new Error("it goes on past its end");
  await applyMigrations(client, migrationNames());
}

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  Z_BUF_ERROR: "it is cut off",
  Z_DATA_ERROR: "it is damaged, or is not the gzip file that `backup` writes",
};

/** Fills an empty database, all or nothing. */
export async function restore(file: string): Promise<void> {
  const text = openText(file);
  try {
    await inTransaction("BEGIN", (client) => load(client, linesOf(text)));
  } catch (error) {
    if (isUserError(error) || outageOf(error)) throw error;
    const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    throw new UserError(
      "bad_input",
      `${file} cannot be restored, and nothing was changed: ${reason}`,
    );
  } finally {
    text.destroy();
  }
}
