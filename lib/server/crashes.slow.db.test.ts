import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { startJudgeStandIn, startStandIn } from "../extractors/testing/stand-in";
import { seededRandom } from "../random";
import { POSTGRES_PROGRAMS, startCluster } from "../testing/cluster";
import { TEST_SERVER } from "../testing/database";
import { invoicePredictions, invoices } from "../testing/fixtures";
import { newHosting, type Hosting } from "../testing/hosting";
import { notePredictions, slowCode, writeNotes } from "../testing/notes";
import { apiOf, cli } from "../testing/site";
import { until } from "../testing/until";

const DOCUMENTS = invoices(200);
const SYSTEMS = [0.5, 0.8].map((accuracy) =>
  invoicePredictions({ seed: "crash", accuracy }, DOCUMENTS),
);
// Kills must not use up a job's attempts, or a failure would pass for an outcome.
const SETTINGS = { EXTRACTBENCH_JOB_ATTEMPTS: "50", EXTRACTBENCH_RATE_FACTOR: "100" };

/**
 * Numbered uploads, each with its own idempotency key, and the check that all of them ended well.
 */
async function uploadsOf(hosting: Hosting) {
  const benchmark = await hosting.importInvoices(DOCUMENTS);
  const token = await hosting.token();
  const acknowledged = new Map<number, string>();
  return {
    /** Returns whether it was acknowledged. */
    async send(url: string, number: number) {
      const { json, formOf } = apiOf(url, token);
      const answer = await json("/benchmarks/invoices/submissions", {
        method: "POST",
        headers: { "idempotency-key": `upload ${number}` },
        body: formOf({ system: `System ${number}` }, SYSTEMS[number % 2]),
      }).catch((error) => void expect(error.message).not.toMatch(/answered 4/));
      if (!answer) return false;
      expect(answer.id).toBe(acknowledged.get(number) ?? answer.id);
      acknowledged.set(number, answer.id);
      return true;
    },
    async check(url: string, count: number) {
      expect(acknowledged.size).toBe(count);
      const expected = [];
      for (const lines of SYSTEMS)
        expected.push(
          JSON.parse(
            await cli({}, "score", benchmark, hosting.write("local.jsonl", lines), "--json"),
          ),
        );
      for (const [number, id] of acknowledged) {
        const { summary, documents } = expected[number % 2];
        const result = await apiOf(url, token).result(id);
        expect(result).toMatchObject({ status: "scored", documents });
        expect(result.summary.valueF1).toBeCloseTo(summary.valueF1, 12);
      }
      expect(await hosting.sql(`SELECT FROM "Submission"`)).toHaveLength(count);
      expect(await hosting.sql(`SELECT FROM "Attempt"`)).toHaveLength(count);
    },
  };
}

const untilRow = (hosting: Hosting, query: string) =>
  until(query, async () => (await hosting.sql(query)).length);

/**
 * Waits for a stage of upload `number` or a later one, so that kills land in the work however fast
 * the machine is.
 */
function reach(hosting: Hosting, stage: number, number: number) {
  const own = `FROM "Submission" s JOIN "Scoring" c ON c."submissionId" = s.id WHERE s.system = 'System ${number}'`;
  const stages = [
    "SELECT",
    `SELECT FROM "Upload" u WHERE NOT EXISTS (SELECT FROM "Submission" WHERE "uploadId" = u.id) AND "createdAt" > (now() AT TIME ZONE 'UTC') - interval '0.3 s' UNION SELECT ${own}`,
    `SELECT ${own} AND c.status <> 'queued'`,
    `SELECT ${own} AND EXISTS (SELECT FROM "Result" WHERE "scoringId" = c.id)`,
  ];
  return untilRow(hosting, stages[stage % stages.length]);
}

test.skipIf(!TEST_SERVER)(
  "20 kills of web and worker lose and repeat nothing",
  { timeout: 400_000 },
  async () => {
    const hosting = await newHosting(SETTINGS);
    const uploads = await uploadsOf(hosting);
    const random = seededRandom("kills");
    let [web, worker] = await Promise.all([hosting.site({}, "--no-worker"), hosting.worker()]);
    for (let number = 0; number < 20; number++) {
      const stage = number % 4;
      const sending = uploads.send(web.url, number);
      await reach(hosting, stage, number);
      await sleep(random() * (stage ? 40 : 400));
      const both = random() < 0.25;
      [web, worker] = await Promise.all([
        both || stage < 2 ? web.stop("SIGKILL").then(() => hosting.site({}, "--no-worker")) : web,
        both || stage >= 2 ? worker.stop("SIGKILL").then(() => hosting.worker()) : worker,
      ]);
      await sending;
      expect(await uploads.send(web.url, number)).toBe(true);
    }
    await uploads.check(web.url, 20);
    expect(await hosting.sql(`SELECT FROM "Job" WHERE attempts > 1`)).not.toHaveLength(0);
  },
);

test.skipIf(TEST_SERVER)(
  "kills of the site lose and repeat nothing in the embedded database",
  async () => {
    const hosting = await newHosting(SETTINGS, { embedded: true });
    const uploads = await uploadsOf(hosting);
    const random = seededRandom("embedded kills");
    let site = await hosting.site();
    for (let number = 0; number < 3; number++) {
      const sending = uploads.send(site.url, number);
      await reach(hosting, number + 1, number);
      await sleep(random() * 20);
      await site.stop("SIGKILL");
      await sending;
      site = await hosting.site();
      expect(await uploads.send(site.url, number)).toBe(true);
    }
    await uploads.check(site.url, 3);
  },
);

test.skipIf(!TEST_SERVER || !POSTGRES_PROGRAMS)(
  "web and worker ride out restarts of Postgres under load",
  async () => {
    const cluster = await startCluster();
    onTestFinished(cluster.remove);
    // "Embedded" only so that nothing is made on the shared test server.
    const hosting = await newHosting(
      { ...SETTINGS, DATABASE_URL: cluster.url },
      { embedded: true },
    );
    const uploads = await uploadsOf(hosting);
    const [web, worker] = await Promise.all([hosting.site({}, "--no-worker"), hosting.worker()]);
    for (const [round, mode] of (["immediate", "fast"] as const).entries()) {
      const numbers = [0, 1, 2, 3].map((each) => 4 * round + each);
      const load = Promise.all(
        numbers.map((number) =>
          until("the upload is acknowledged", () => uploads.send(web.url, number)),
        ),
      );
      await reach(hosting, 2, numbers[0]);
      await cluster.stop(mode);
      expect((await fetch(`${web.url}/api/health`)).status).toBe(503);
      await cluster.start();
      await load;
    }
    await uploads.check(web.url, 8);
    expect(await Promise.all([web.stop(), worker.stop()])).toEqual([0, 0]);
  },
);

test("a stopped site hands its running job back, and exits 0", async () => {
  const silent = await startStandIn(() => new Promise(() => {}));
  const judge = await startJudgeStandIn(() => ({ score: 1, reason: "The same." }));
  onTestFinished(() => Promise.all([silent.close(), judge.close()]).then());
  // With one attempt and a long lease, only a job that was handed back can finish.
  const hosting = await newHosting({
    EXTRACTBENCH_GRACE_SECONDS: "0.2",
    EXTRACTBENCH_JOB_ATTEMPTS: "1",
    EXTRACTBENCH_LEASE_SECONDS: "3600",
  });
  const first = await hosting.site(silent.env);
  await cli(
    { ...hosting.env, ...silent.env },
    "import",
    writeNotes(join(hosting.folder, "notes")),
    ...["--slug", "notes", "--judge", "openai:judge"],
  );
  const token = await hosting.token();
  const { json, formOf } = apiOf(first.url, token);
  const body = formOf({ system: "S" }, notePredictions({ first: { note: "other words" } }));
  const { id } = await json("/benchmarks/notes/submissions", { method: "POST", body });
  await until("the judge is asked", () => silent.requests.length);
  expect(await first.stop()).toBe(0);

  const second = await hosting.site(judge.env);
  expect(await apiOf(second.url, token).result(id)).toMatchObject({
    status: "scored",
    summary: { valueF1: 1 },
  });
});

/** The fields of /proc/PID/stat from the state on, while the process exists. */
function statOf(pid: string): string[] | undefined {
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  } catch {
    return undefined;
  }
}

test.runIf(process.platform === "linux")(
  "a busy scoring process does not outlive a killed server",
  async () => {
    const hosting = await newHosting({ EXTRACTBENCH_SCORERS: "1" });
    const site = await hosting.site();
    await cli(hosting.env, "import", writeNotes(join(hosting.folder, "notes")), "--slug", "notes");
    const { json, formOf } = apiOf(site.url, await hosting.token());
    const body = formOf({ system: "S" }, notePredictions({ first: { code: slowCode() } }));
    await json("/benchmarks/notes/submissions", { method: "POST", body });

    const children = () =>
      readFileSync(`/proc/${site.pid}/task/${site.pid}/children`, "utf8").trim().split(" ");
    const isBusy = (pid: string) => Number(statOf(pid)?.[11]) > 150;
    await until("a scoring process is busy", () => children().some(isBusy));
    const scorer = children().find(isBusy);
    const isAlive = () => (statOf(scorer)?.[0] ?? "Z") !== "Z";
    onTestFinished(() => void (isAlive() && process.kill(Number(scorer), "SIGKILL")));
    await site.stop("SIGKILL");
    await until("the scoring process has ended", () => !isAlive());
  },
);
