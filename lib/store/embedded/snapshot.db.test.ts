import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { newDatabase } from "../../testing/database";
import { openEmbedded } from "./open";
import { isBeingCopied } from "./snapshot";

async function open(folder, purpose) {
  const embedded = await openEmbedded(folder, purpose);
  const client = new pg.Client(embedded.url);
  await client.connect();
  onTestFinished(() => client.end().then(embedded.close));
  return client;
}

test("a copy made during writes is of one moment, and leaves the site its session", async () => {
  const { env, remove } = await newDatabase({ embedded: true });
  onTestFinished(remove);
  const database = join(env.EXTRACTBENCH_DATA, "postgres");
  const site = await open(env.EXTRACTBENCH_DATA, "site");
  await site.query("CREATE TABLE items (n int PRIMARY KEY); CREATE TABLE total AS SELECT 0 AS n");
  let written = 0;
  const write = () =>
    site.query(`INSERT INTO items VALUES (${++written}); UPDATE total SET n = n + 1`);
  await write();

  let opened = false;
  const opening = open(env.EXTRACTBENCH_DATA, "backup").finally(() => (opened = true));
  while (!opened && !isBeingCopied(database)) await write();
  expect(opened).toBe(false);
  const committed = written - 1;
  // This spoils the copy under way, which must start again.
  await site.query("CHECKPOINT");
  while (!opened) await write();
  const copy = await opening;

  await site.query("BEGIN; DELETE FROM items");
  const { rows } = await copy.query(
    "SELECT count(*)::int, max(n), (SELECT n AS total FROM total) FROM items",
  );
  const [{ count }] = rows;
  expect(rows).toEqual([{ count, max: count, total: count }]);
  expect(count).toBeGreaterThanOrEqual(committed);
  expect(isBeingCopied(database)).toBe(false);
});
