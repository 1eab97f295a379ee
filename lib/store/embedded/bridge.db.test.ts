import fs, { mkdtempSync, rmSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import pg from "pg";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { seededRandom } from "../../random";
import { copyEmptyEmbedded } from "../../testing/database";
import { until } from "../../testing/until";
import { Bridge } from "./bridge";
import { openDurably } from "./durable";

let url: string;

beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), "extractbench-test-"));
  await copyEmptyEmbedded(join(folder, "postgres"));
  const database = await openDurably(join(folder, "postgres"));
  await database.exec("CREATE TABLE marks (owner int, mark int, PRIMARY KEY (owner, mark))");
  const bridge = new Bridge(database);
  url = await bridge.listen();
  return async () => {
    await bridge.close();
    await database.close();
    rmSync(folder, { recursive: true });
  };
});

async function connect() {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  onTestFinished(() => void client.connection.stream.destroy());
  return client;
}
const marksOf = async (client: pg.Client, owner: number) =>
  (await client.query("SELECT mark FROM marks WHERE owner = $1 ORDER BY 1", [owner])).rows.map(
    ({ mark }) => mark,
  );

test("concurrent clients see only their own rows, through errors, rollbacks and deaths", async () => {
  async function work(owner: number) {
    const random = seededRandom(owner);
    const kept = [];
    let client = await connect();
    for (let mark = 0; mark < 100; mark++) {
      const choice = Math.floor(random() * 7);
      if (choice === 0)
        await expect(client.query("SELECT $1::int", [`x${owner}`])).rejects.toThrow(`"x${owner}"`);
      else if (choice === 1)
        await expect(client.query(`SELECT y${owner}`)).rejects.toThrow(`"y${owner}"`);
      else if (choice === 2) {
        const text = `${owner}:${mark} `.repeat(random() * 30_000);
        expect((await client.query("SELECT $1::text AS text", [text])).rows[0].text === text).toBe(
          true,
        );
      } else {
        await client.query("BEGIN");
        await client.query("INSERT INTO marks VALUES ($1, $2)", [owner, mark]);
        if (choice === 3) kept.push(mark);
        if (choice === 4)
          await expect(client.query("SELECT 1 / $1::int", [0])).rejects.toThrow("division");
        if (choice === 5) {
          client.connection.stream.destroy();
          client = await connect();
        } else await client.query(choice === 6 ? "ROLLBACK" : "COMMIT");
      }
      expect(await marksOf(client, owner)).toEqual(kept);
    }
  }
  await Promise.all([1, 2, 3, 4, 5, 6].map(work));
});

test("a large answer that is read slowly is not overwritten by the next client's", async () => {
  const slow = await connect();
  const quick = await connect();
  const letters = (client: pg.Client, letter: string, rows: number) =>
    client.query("SELECT repeat($1, 100000) AS text FROM generate_series(1, $2::int)", [
      letter,
      rows,
    ]);
  const socket = slow.connection.stream.pause();
  // The first fills the connection's buffers, so the second has to wait in the bridge's memory.
  for (const rows of [200, 5]) {
    const sql = `SELECT repeat('s', 100000) FROM generate_series(1, ${rows})`;
    (slow.connection as unknown as { query(sql: string): void }).query(sql);
  }
  socket.removeAllListeners("data");
  await until("the first answer has begun", () => socket.readableLength);
  for (const rows of [5, 200, 5]) await letters(quick, "#", rows);
  let received = "";
  socket.on("data", (chunk) => (received += chunk.toString("latin1"))).resume();
  await until("both answers have arrived", () => received.length > 205 * 100_000);
  expect(received.includes("####")).toBe(false);
});

test("answers are not kept in memory", async () => {
  setFlagsFromString("--expose-gc");
  const heapInUse = () => (runInNewContext("gc()"), process.memoryUsage().heapUsed);
  const client = await connect();
  const before = heapInUse();
  for (let count = 0; count < 100; count++) await client.query("SELECT repeat('x', 500000)");
  expect(heapInUse() - before).toBeLessThan(10e6);
});

test("thousands of errors leave the session sound", async () => {
  const client = await connect();
  for (let count = 0; count < 4000; count++)
    await expect(client.query("SELECT 1 / $1::int", [0])).rejects.toThrow("division by zero");
  expect(await marksOf(client, 0)).toEqual([]);
});

test.each(["short", "0".repeat(48)])(
  "the wrong password %s is refused, and says so",
  async (password) => {
    const client = new pg.Client(Object.assign(new URL(url), { password }).href);
    await expect(client.connect()).rejects.toThrow(/password/);
  },
);

test("every commit syncs the write-ahead log before it is acknowledged", async () => {
  const client = await connect();
  const synced: number[] = [];
  const { fsyncSync } = fs;
  vi.spyOn(fs, "fsyncSync").mockImplementation((descriptor) => {
    fsyncSync(descriptor);
    synced.push(fs.fstatSync(descriptor).size);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });
  const { rows } = await client.query(
    "SELECT setting::int AS size FROM pg_settings WHERE name = 'wal_segment_size'",
  );
  for (let mark = 0; mark < 10; mark++) {
    synced.length = 0;
    await client.query("INSERT INTO marks VALUES (100, $1)", [mark]);
    expect(synced).toContain(rows[0].size);
  }
});
