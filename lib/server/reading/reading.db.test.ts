import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { OPERATOR } from "../../accounts/viewer";
import { setVisibility } from "../../benchmarks/manage";
import { db, pool } from "../../store/client";
import { openDatabase } from "../../store/open";
import { readStamps } from "../../store/stamps";
import { newDatabase } from "../../testing/database";
import { invoicePredictions, writeInvoices } from "../../testing/fixtures";
import { apiOf, cli, startSite } from "../../testing/site";

const BOARD = "/benchmarks/invoices";
const TABLE = `/api/v1${BOARD}/leaderboard`;
const FILE = `/api/v1${BOARD}/file?document=shipping/invoice-0`;
let site, token, api, run;

// This process is the other machine: it changes the database behind the site's back.
beforeAll(async () => {
  const { env, folder, remove } = await newDatabase();
  site = await startSite(env);
  const invoices = writeInvoices(join(folder, "invoices"));
  writeFileSync(join(invoices, "shipping", "invoice-0.txt"), "An invoice");
  await cli(env, "import", invoices, "--slug", "invoices");
  token = await cli(env, "token", "--email", "ada@example.com", "--admin");
  api = apiOf(site.url, token);
  const lines = invoicePredictions({ seed: "reading", accuracy: 0.7 });
  run = await api.submit("invoices", { system: "Quillon" }, lines);
  await publish(true);
  Object.assign(process.env, env);
  const close = await openDatabase("command");
  return () => close().then(site.stop).then(remove);
});

const publish = (published) =>
  api.json(`/submissions/${run.id}`, { method: "PATCH", body: JSON.stringify({ published }) });

async function get(path, headers = {}) {
  const response = await fetch(site.url + path, { headers });
  const text = await response.text();
  return { ...Object.fromEntries(response.headers), status: response.status, text };
}

const again = (path, { etag }) => get(path, { "if-none-match": etag });

test("a kept page allows its own scripts by their hashes, and holds no nonce", async () => {
  const pages = [
    await get(BOARD),
    await get(`${BOARD}?fbclid=1&utm_source=a`),
    await get(BOARD, { "accept-encoding": "" }),
  ];
  expect(new Set(pages.map(({ text }) => text)).size).toBe(1);
  expect(pages[1]).toMatchObject({
    "cache-control": "public, no-cache",
    "cache-status": "extractbench; hit",
    "content-encoding": "gzip",
    "content-security-policy": expect.stringMatching(
      /script-src 'self'( 'sha256-\S+')+ 'wasm-unsafe-eval';/,
    ),
  });
  expect(pages[1].text).not.toMatch(/nonce="[^"]/);
  expect(await again(BOARD, pages[0])).toMatchObject({
    status: 304,
    "content-security-policy": pages[0]["content-security-policy"],
  });
});

test.each([TABLE, FILE])("%s may be kept by a CDN for visitors only", async (path) => {
  const first = await get(path);
  expect(first["cache-control"]).toBe("public, no-cache");
  expect(first.vary).toContain("authorization, cookie");
  expect((await again(path, first)).status).toBe(304);
  const own = await get(path, { authorization: `Bearer ${token}` });
  expect(own["cache-control"]).toBe("private, no-store");
});

test("a range of a file that has been replaced gives the whole new file", async () => {
  const part = (etag) => get(FILE, { range: "bytes=3-", "if-range": etag });
  expect((await part((await get(FILE)).etag)).text).toBe("invoice");
  expect((await part('"another"')).text).toBe("An invoice");
});

test("a page that explains an error is not kept", async () => {
  const page = await get(`${BOARD}?version=nonsense`);
  expect(page.text).toContain("This view cannot be shown");
  expect(page["cache-control"]).toBe("private, no-store");
});

test("a withdrawn run goes at once, and its owner's view of it reaches nobody else", async () => {
  const path = `/api/v1/submissions/${run.id}`;
  const before = await get(BOARD);
  expect(before.text).toContain("Quillon");
  expect((await get(path)).status).toBe(200);
  await publish(false);
  expect(await again(BOARD, before)).toMatchObject({
    status: 200,
    text: expect.not.stringContaining("Quillon"),
  });
  expect((await get(path, { authorization: `Bearer ${token}` })).status).toBe(200);
  expect((await get(path)).status).toBe(404);
  await publish(true);
});

test("a benchmark that is closed elsewhere goes at once, with its files and its preview", async () => {
  const paths = [BOARD, TABLE, FILE, `${BOARD}/preview.png`];
  const before = await Promise.all(paths.map((path) => get(path)));
  expect(before.map((each) => each["cache-control"]).join()).not.toMatch(/max-age|no-store/);
  await setVisibility(OPERATOR, "invoices", { visibility: "members" });
  for (const [at, path] of paths.entries())
    expect((await again(path, before[at])).status, path).toBe(404);
  await setVisibility(OPERATOR, "invoices", { visibility: "public" });
});

test("changes that raise no benchmark's revision show at once", async () => {
  const { id, slug } = await db().system.findFirstOrThrow({ where: { name: "Quillon" } });
  const paths = [`/systems/${slug}`, "/api/v1/benchmarks"];
  for (const path of paths) expect((await get(path)).text).not.toMatch(/Renamed|Newcomer/);
  await db().system.update({ where: { id }, data: { organisation: "Renamed" } });
  expect((await get(paths[0])).text).toContain("Renamed");
  await get(paths[1]);
  await db().benchmark.create({
    data: { id: "new", slug: "new", name: "Newcomer", rulebook: "unified" },
  });
  expect((await get(paths[1])).text).toContain("Newcomer");
});

test("the stamp stays through a counted read and a change that is rolled back", async () => {
  const before = await readStamps();
  await get(FILE);
  const failing = db().$transaction(async (tx) => {
    await tx.benchmark.updateMany({ data: { name: "Never" } });
    throw new Error("rolled back");
  });
  await expect(failing).rejects.toThrow("rolled back");
  expect(await readStamps()).toEqual(before);
});

test("every table renews stamps, except those that change no kept answer", async () => {
  const { rows } = await pool().query(
    `SELECT relname FROM pg_class c WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace
     AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND tgname LIKE 'site_stamp%') ORDER BY 1`,
  );
  expect(
    rows.map(({ relname }) => relname).join(" "),
    `A new table's migration needs SELECT site_stamp.watch('Table')`,
  ).toBe(
    "ApiToken AuditEvent Chunk Job Judgement PaidAnswer PaidRun RateLimit Result RunOrder SavedKey Ticket _prisma_migrations",
  );
});
