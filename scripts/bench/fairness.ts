import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { newDatabase } from "../../lib/testing/database";
import { invoicePredictions, writeInvoices } from "../../lib/testing/fixtures";
import { notePredictions, writeNotes } from "../../lib/testing/notes";
import { apiOf, cli, startSite } from "../../lib/testing/site";
import { longestWaitDuringBackup } from "./backup";
import { printHeader, printRow, quantile, secondsOf } from "./measure";
import { timeScore } from "./scorer";
import { writeWorkload } from "./workloads";

const UPLOADS = 3;
const SETTINGS = { EXTRACTBENCH_SCORERS: "1", EXTRACTBENCH_RATE_FACTOR: "100" };

type Api = ReturnType<typeof apiOf>;

let sent = 0;

/** How long each of a few small uploads takes to be scored. */
async function timeUploads(api: Api): Promise<number[]> {
  const times: number[] = [];
  while (times.length < UPLOADS) {
    const lines = invoicePredictions({ seed: `${sent++}`, accuracy: 0.8 });
    const upload = async () => {
      const { status } = await api.submit("invoices", { system: `Small ${sent}` }, lines);
      if (status !== "scored") throw new Error(`A small upload ended as ${status}.`);
    };
    times.push(await secondsOf(upload));
  }
  return times;
}

function post(api: Api, slug: string, content: string | Buffer, name = "run.jsonl") {
  const body = new FormData();
  body.set("system", `Heavy ${sent++}`);
  body.set("file", new Blob([content as BlobPart]), name);
  return api.call(`/benchmarks/${slug}/submissions`, { method: "POST", body });
}

async function postTwice(api: Api, slug: string, content: string | Buffer): Promise<string[]> {
  const responses = await Promise.all([post(api, slug, content), post(api, slug, content)]);
  if (responses.some(({ ok }) => !ok)) throw new Error(`A run on ${slug} was refused.`);
  return Promise.all(responses.map(async (response) => (await response.json()).id));
}

const deleteRuns = (api: Api, ids: string[]) =>
  Promise.all(ids.map((id) => api.json(`/submissions/${id}`, { method: "DELETE" })));

function printRatio(what: string, without: number, within: number): void {
  const seconds = [without, within].map((each) => `${each.toFixed(2)} s`);
  printRow(what, ...seconds, (within / without).toFixed(1));
}

/** The slowest of another account's small uploads, behind what one account may send. */
async function benchUploads(heavy: Api, other: Api, junk: Buffer): Promise<void> {
  await timeUploads(other);
  const idle = quantile(await timeUploads(other), 0.5);
  const row = async (what: string, api = other) =>
    printRatio(what, idle, Math.max(...(await timeUploads(api))));

  const blanks = gzipSync(" \n".repeat(1e6));
  const refused = [1, 2, 3, 4].map(() => post(heavy, "invoices", blanks, "run.jsonl.gz"));
  await row("A small upload, behind four 2 KB gzips of blank-looking lines");
  await Promise.all(refused);

  const junkRuns = await postTwice(heavy, "giant", junk);
  await sleep(1000);
  await row("The same, behind two junk runs on `giant`");
  await deleteRuns(heavy, junkRuns);
  await row("The same by their owner, who has just deleted them", heavy);

  const runaway = notePredictions({ first: { code: `${"a".repeat(80)}!` } });
  await deleteRuns(heavy, await postTwice(heavy, "pattern", runaway));
  await row("The same, behind two deleted runs against `^([A-Za-z]+ ?)+$`");
}

/** One site on the embedded database, with a single scoring process. */
export async function benchFairness(): Promise<void> {
  const { env, folder, remove } = await newDatabase({ embedded: true });
  const giant = join(folder, "giant");
  const junk = join(folder, "junk");
  writeWorkload("giant", giant);
  writeWorkload("junk-x8", junk);
  const benchmarks = {
    giant: join(giant, "benchmark"),
    invoices: writeInvoices(join(folder, "invoices")),
    pattern: writeNotes(join(folder, "pattern"), undefined, "^([A-Za-z]+ ?)+$"),
  };
  const site = await startSite({ ...env, ...SETTINGS });
  try {
    for (const [slug, path] of Object.entries(benchmarks))
      await cli(env, "import", path, "--slug", slug);
    const apiFor = async (email: string) =>
      apiOf(site.url, await cli(env, "token", "--email", email));
    const heavy = await apiFor("heavy@example.com");
    const other = await apiFor("other@example.com");

    printHeader("One account against the others", "Without", "With", "Ratio");
    await benchUploads(heavy, other, readFileSync(join(junk, "predictions.jsonl")));
    const { megabytes, idle, during } = await longestWaitDuringBackup(env, other, folder);
    printRatio(`The slowest request during a backup of ${megabytes} MB`, idle, during);
  } finally {
    await site.stop();
  }
  printRatio("`score` on `giant`, and on junk", timeScore(giant).seconds, timeScore(junk).seconds);
  await remove();
}
