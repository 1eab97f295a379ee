import { once } from "node:events";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { log } from "../runtime/log";
import { openServices } from "../server/services";
import { db, pool } from "../store/client";
import { newDatabase } from "../testing/database";
import { until } from "../testing/until";
import { end, retry } from "./outcome";
import { awaitJob, enqueue, IDLE_PRIORITY } from "./queue";
import { recoverJobs } from "./recover";
import { readyJobs, take } from "./take";
import { workOnJobs } from "./worker";

log.level = "silent";

beforeAll(async () => {
  const database = await newDatabase();
  Object.assign(process.env, database.env, {
    EXTRACTBENCH_SCORERS: "1",
    EXTRACTBENCH_GRACE_SECONDS: "0",
  });
  const close = await openServices("site");
  return () => close().then(database.remove);
});

let stopWorker;
afterEach(async () => {
  await stopWorker?.();
  await db().job.deleteMany();
  vi.unstubAllEnvs();
});

/** A job's account is the first letter of its id. */
async function add(ids, { kind = "quick", priority = 0 } = {}) {
  for (const id of ids.split(" "))
    await db().$transaction((tx) => enqueue(tx, id, kind, {}, { account: id[0], priority }));
}

const takeNext = () => until("a job is ready", () => take());
const statusOf = async (id) => (await db().job.findUnique({ where: { id } })).status;

function startWorker() {
  const stopped = [];
  const long = (_, { id, signal }) => once(signal, "abort").then(() => void stopped.push(id));
  const handlers = { quick: { run: async () => {} }, long: { run: long } };
  stopWorker = workOnJobs(handlers, { polls: true, chores: [] });
  return stopped;
}

test("priority goes first, and then accounts take turns", async () => {
  await add("r1", { priority: -1 });
  await add("a1 a2 a3 b1 b2 c1");
  await until("all are ready", async () => (await readyJobs()).length === 4);
  const order = [];
  while (order.length < 7) order.push((await takeNext()).id);
  expect(order.join(" ")).toBe("a1 b1 c1 a2 b2 a3 r1");
});

test("a full worker runs another account's jobs, and a deleted job stops", async () => {
  await add("a1 a2", { kind: "long" });
  await add("p1", { priority: IDLE_PRIORITY });
  await add("b1 b2");
  const stopped = startWorker();
  expect(await awaitJob("b2")).toMatchObject({ status: "done" });
  const statuses = await Promise.all(["a1", "a2", "p1"].map(statusOf));
  expect(statuses).toEqual(["running", "queued", "queued"]);

  await db().job.deleteMany({ where: { account: "a" } });
  expect(await awaitJob("p1")).toMatchObject({ status: "done" });
  expect(stopped).toEqual(["a1"]);
});

test("a retry backs off, and waits for as long as a service asks", async () => {
  vi.stubEnv("EXTRACTBENCH_RETRY_SECONDS", "100");
  const waitAfter = async (id, outage) => {
    await add(id);
    const job = await takeNext();
    await retry(job, "A fault", outage);
    const wait = "SELECT extract(epoch FROM start_after - now()) FROM pgboss.job WHERE id = $1";
    return Number((await pool().query(wait, [job.messageId])).rows[0].extract);
  };
  const between = (least, most) => (seconds) => seconds > least * 0.9 && seconds <= most;
  expect(await waitAfter("a1")).toSatisfy(between(100, 200));
  expect(await waitAfter("b1", {})).toSatisfy(between(1000, 2000));
  expect(await waitAfter("c1", { retryAfterSeconds: 3000 })).toSatisfy(between(3000, 3000));
  expect(await take()).toBeUndefined();
});

test("a job outlives its message and its process, whose late word counts for nothing", async () => {
  vi.stubEnv("EXTRACTBENCH_RETRY_SECONDS", "0");
  await add("a1");
  await pool().query("DELETE FROM pgboss.job");
  await recoverJobs();
  const first = await takeNext();
  await db().job.updateMany({ data: { heartbeatAt: new Date(0) } });
  await recoverJobs();
  expect(await takeNext()).toMatchObject({ id: "a1", attempts: 2 });
  await end(first, "failed", "Too late");
  expect(await statusOf("a1")).toBe("running");
});
