// Readers of 50 pages, while other people write.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { hashPassword } from "../../lib/accounts/secrets";
import { withScratch } from "../../lib/formats/disk/files";
import { invoicePredictions, invoices } from "../../lib/testing/fixtures";
import { signIn } from "../../lib/testing/sign-in";
import { apiOf, cli } from "../../lib/testing/site";
import { compareBuilds, megabytesOf, peakMegabytes, type Measured } from "./builds";
import { flood, visit } from "./load";
import { invoiceBoard } from "./reading";

const READERS = 16;
const PAGES = 50;
const SECONDS = 10;
const DOCUMENTS = 370;
const PASSWORD = "a password for the benchmark";

function pagesOf(ids: string[]): string[] {
  const board = "/benchmarks/invoices";
  const slices = ["domain:banking", "domain:shipping", "length:short", "length:long"];
  const pages = [
    ...["/", "/methods", board, `${board}/about`, `${board}/documents`, `${board}/slices`],
    ...slices.map((tag) => `${board}?tag=${tag}`),
    ...ids.map((id) => `/submissions/${id}`),
    ...ids.map((id, at) => `/compare?ids=${id},${ids[(at + 1) % ids.length]}`),
    ...invoices(DOCUMENTS).map(({ id }) => `/submissions/${ids[0]}/document?id=${id}`),
  ];
  return pages.slice(0, PAGES);
}

/** Accounts have no way to a password outside the browser, so it is written into the database. */
async function makeAccounts({ env }: Measured, count: number) {
  const accounts = [];
  for (let at = 0; at < count; at++) {
    const email = `reader${at}@example.com`;
    accounts.push({ email, token: await cli(env, "token", "--email", email) });
  }
  const client = new pg.Client(readFileSync(join(env.EXTRACTBENCH_DATA!, "address"), "utf8"));
  await client.connect();
  await client.query(`UPDATE "User" SET "passwordHash" = $1`, [await hashPassword(PASSWORD)]);
  await client.end();
  return accounts;
}

/** Does each write once a second, until `work` ends. */
async function whileWriting<T>(writes: (() => Promise<unknown>)[], work: Promise<T>): Promise<T> {
  const ended = work.then(() => true);
  const begun: Promise<unknown>[] = [];
  do begun.push(...writes.map((write) => write()));
  while (!(await Promise.race([ended, sleep(1000)])));
  await Promise.all(begun);
  return work;
}

async function measure(site: Measured, { invoices: ids }: Record<string, string[]>) {
  const { url, pid } = site;
  const [writer, ...readers] = await makeAccounts(site, READERS + 1);
  const api = apiOf(url, writer!.token);
  let made = 0;
  const lines = () =>
    invoicePredictions(
      { seed: `upload ${made++}`, accuracy: 0.8 },
      invoices(DOCUMENTS).slice(0, 24),
    );
  const own = await api.submit("invoices", { system: "Private" }, lines());
  const signingIn = () => signIn(url, writer!.email, PASSWORD);
  const edit = () =>
    api.json(`/submissions/${own.id}`, {
      method: "PATCH",
      body: JSON.stringify({ notes: `${made++}` }),
    });
  const upload = () =>
    api.call("/benchmarks/invoices/submissions", {
      method: "POST",
      body: api.formOf({ system: "Private" }, lines()),
    });

  const pages = pagesOf(ids!).map((path) => url + path);
  const nextPage = () => pages[made++ % pages.length]!;
  const read = (seconds = SECONDS) => flood(nextPage, READERS, seconds);
  for (const page of pages) await visit(page);
  await read(2);
  const idle = await read();
  const figures: Record<string, number> = { "Visitors, pages a second": idle };
  const rows = {
    "one sign-in a second": [signingIn],
    "one edit a second to a private run": [edit],
    "a sign-in, an edit and an upload a second": [signingIn, edit, upload],
  };
  for (const [name, writes] of Object.entries(rows)) {
    const perSecond = await whileWriting(writes, read());
    figures[`With ${name}`] = perSecond;
    figures[`With ${name}, as a percentage of the first row`] = (100 * perSecond) / idle;
  }

  const cookies: string[] = [];
  for (const { email } of readers) cookies.push(await signIn(url, email, PASSWORD));
  const readSignedIn = async (seconds: number) => {
    const floods = cookies.map((cookie, at) =>
      flood(() => pages[at++ % pages.length]!, 1, seconds, { cookie }),
    );
    return (await Promise.all(floods)).reduce((sum, perSecond) => sum + perSecond);
  };
  figures["16 accounts, in their first 10 seconds"] = await readSignedIn(SECONDS);
  for (const cookie of cookies) for (const page of pages) await visit(page, { cookie });
  figures["16 accounts, at pages that they have seen"] = await readSignedIn(SECONDS);
  const unseen = () => `${url}/benchmarks/invoices?unseen=${made++}`;
  figures["Visitors, at addresses never seen"] = await flood(unseen, READERS, SECONDS);

  const minutes = Number(process.env.BENCH_MINUTES ?? 0);
  for (let minute = 1; minute <= minutes; minute++) {
    const traffic = Promise.all([read(60), flood(unseen, 2, 60), readSignedIn(60)]);
    await whileWriting([signingIn, edit, upload], traffic);
    figures[`Memory after minute ${minute} of all those at once, MB`] = megabytesOf(pid, "VmRSS");
  }
  return { ...figures, "Peak memory, MB": peakMegabytes(pid) };
}

export const benchWriters = () =>
  withScratch((folder) =>
    compareBuilds("While people write", [invoiceBoard(folder, DOCUMENTS, 12)], measure),
  );
