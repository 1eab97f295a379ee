import { writeFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { OPERATOR, type Viewer } from "../accounts/viewer";
import { makeChange } from "../changes/make";
import { startJudgeStandIn, type StandIn } from "../extractors/testing/stand-in";
import { listPath } from "../formats/disk/files";
import { awaitJob } from "../jobs/queue";
import { log } from "../runtime/log";
import { db, pool } from "../store/client";
import { readResults } from "../store/results";
import { notePredictions, slowCode, writeNotes } from "../testing/notes";
import { useServices } from "../testing/services";
import { closeWorkers } from "../workers/pool";
import { createSubmission } from "./create";
import { receiveUpload } from "./receive";

// These tests cause faults on purpose.
log.level = "silent";

const services = useServices({
  EXTRACTBENCH_JOB_ATTEMPTS: "3",
  EXTRACTBENCH_RETRY_SECONDS: "0.01",
  EXTRACTBENCH_RETRIES: "0",
});
let ada: Viewer;
let judge: StandIn;
let outages = 0;

beforeAll(async () => {
  judge = await startJudgeStandIn(({ gold, predicted }) =>
    outages-- > 0
      ? { status: 503, message: `Overloaded by ${gold}` }
      : { score: predicted.startsWith("alike") ? 1 : 0, reason: "Compared." },
  );
  Object.assign(process.env, judge.env);
  ada = await services.user("ada");
  await services.importFolder(writeNotes(services.scratch()), { slug: "plain" });
  await services.importFolder(writeNotes(services.scratch()), {
    judge: "openai:judge",
    slug: "judged",
  });
  await services.importFolder(writeNotes(services.scratch()), {
    judge: "openai:judge",
    slug: "hidden",
    hidden: true,
  });
});
afterAll(() => judge.close());
afterEach(() => {
  vi.unstubAllEnvs();
  outages = judge.requests.length = 0;
});

async function outcomeOf(id: string) {
  const job = await awaitJob(id);
  const { status, error, submissionId, version } = await db().scoring.findUniqueOrThrow({
    where: { id },
    include: { version: true },
  });
  const charged = (await db().attempt.count({ where: { submissionId } })) === 1;
  return {
    status,
    error,
    charged,
    attempts: job!.attempts,
    version,
    submissionId,
    results: await readResults(id),
  };
}

/** `between` runs once the upload has been read, and before it is scored. */
async function score(slug: string, changes: Record<string, object>, between?: () => unknown) {
  const path = `${services.scratch()}.jsonl`;
  writeFileSync(path, notePredictions(changes));
  const upload = await receiveUpload(ada, slug, await listPath(path));
  await between?.();
  return outcomeOf((await createSubmission(ada, upload.id, { system: "S" }, upload.id)).jobId);
}

describe("a poisonous document costs only itself", () => {
  const ONLY_SECOND = {
    status: "scored",
    attempts: 1,
    results: [
      { valueF1: 1 },
      { valueF1: 0, status: "failed", failure: { cause: "resource limit" } },
      { valueF1: 1 },
    ],
  };

  test.each([undefined, "openai:judge"])("out of memory, with the judge %s", async (name) => {
    const slug = name ? "large-judged" : "large";
    await services.importFolder(writeNotes(services.scratch()), { judge: name, slug });
    const rows = Array.from({ length: 250_000 }, (_, n) => ({ n, [`key ${n}`]: [{}] }));
    const outcome = await score(slug, { second: { rows } }, () => {
      vi.stubEnv("EXTRACTBENCH_SCORER_MEMORY_MB", "40");
      return closeWorkers();
    }).finally(closeWorkers);
    expect(outcome).toMatchObject(ONLY_SECOND);
  });

  test("out of time", async () => {
    const shorten = () => vi.stubEnv("EXTRACTBENCH_SCORER_SECONDS", "2");
    expect(await score("plain", { second: { code: slowCode() } }, shorten)).toMatchObject(
      ONLY_SECOND,
    );
  });
});

test("the site's own fault is retried a bounded number of times, then refunded", async () => {
  await pool().query(`ALTER TABLE "Result" ADD CONSTRAINT broken CHECK (false) NOT VALID`);
  const outcome = await score("plain", {}).finally(() =>
    pool().query(`ALTER TABLE "Result" DROP CONSTRAINT broken`),
  );
  expect(outcome).toMatchObject({
    status: "failed",
    attempts: 3,
    charged: false,
    error: expect.stringMatching(/on our side/),
  });
  expect(await score("plain", {})).toMatchObject({ status: "scored", charged: true });
});

test("a job that has killed every process that took it fails, and is refunded", async () => {
  await pool().query(`ALTER TABLE "Result" ADD CONSTRAINT broken CHECK (false) NOT VALID`);
  const { submissionId } = await score("plain", {});
  await pool().query(`ALTER TABLE "Result" DROP CONSTRAINT broken`);
  const { id, submission } = await db().scoring.findFirstOrThrow({
    where: { submissionId },
    include: { submission: true },
  });
  await db().attempt.create({
    data: { submissionId, benchmarkId: submission.benchmarkId, emailHash: "" },
  });
  await db().scoring.update({ where: { id }, data: { status: "scoring", error: null } });
  await db().job.update({
    where: { id },
    data: { status: "running", attempts: 3, heartbeatAt: new Date(0) },
  });
  expect(await outcomeOf(id)).toMatchObject({
    charged: false,
    error: expect.stringMatching(/interrupted 3 times/),
  });
});

describe("the judge", () => {
  test("decides cells, is in the signature, and is not asked again by a rescore", async () => {
    const changes = { first: { note: "alike in sense" }, second: { note: "quite another thing" } };
    const plain = await score("plain", changes);
    const judged = await score("judged", changes);
    expect(plain.results.map(({ valueF1 }) => valueF1 === 1)).toEqual([false, false, true]);
    expect(judged.results.map(({ valueF1 }) => valueF1 === 1)).toEqual([true, false, true]);
    expect(judge.requests).toHaveLength(2);
    expect(judged.version.signature).toContain("openai:judge");
    expect(plain.version.signature).not.toContain("openai:judge");

    const { benchmarkId } = judged.version;
    const { slug } = await db().benchmark.findUniqueOrThrow({ where: { id: benchmarkId } });
    for (const judge of [null, "openai:judge"])
      await makeChange(OPERATOR, slug, { kind: "scoring", judge, note: "Again" });
    const again = await db().scoring.findFirstOrThrow({
      where: { submissionId: judged.submissionId, version: { number: 3 } },
    });
    expect((await outcomeOf(again.id)).results).toEqual(judged.results);
    await Promise.all((await db().job.findMany()).map(({ id }) => awaitJob(id)));
    expect(judge.requests).toHaveLength(2);
  });

  test("refuses a submission past the cap before any call", async () => {
    vi.stubEnv("EXTRACTBENCH_JUDGE_MAX_CALLS", "1");
    const changes = { first: { note: "one question" }, second: { note: "and a further one" } };
    expect(await score("judged", changes)).toMatchObject({
      error: expect.stringMatching(/2 calls.*limit of 1/),
    });
    expect((await score("hidden", changes)).error).toMatch(/^\D*None was made.$/);
    expect(judge.requests).toHaveLength(0);
  });

  test("is waited for", async () => {
    outages = 2;
    const outcome = await score("judged", { first: { note: "alike, after a wait" } });
    expect(outcome).toMatchObject({
      status: "scored",
      attempts: 3,
      results: Array(3).fill({ valueF1: 1 }),
    });
  });

  test("that stays away fails the submission with the reason, and never counts as a no", async () => {
    outages = Infinity;
    const changes = { first: { note: "alike, but never judged" } };
    const outcome = await score("judged", changes);
    expect(outcome).toMatchObject({ status: "failed", attempts: 3, charged: false, results: [] });
    expect(outcome.error).toMatch(/judge could not be reached.*Overloaded by GOLDEN/);

    const { error } = await score("hidden", changes);
    expect(error).toMatch(/judge could not be reached/);
    expect(error).not.toContain("GOLDEN");
  });
});
