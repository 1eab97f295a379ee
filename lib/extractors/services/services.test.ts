import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { paidExtractor } from "../choose";
import { receiptPath } from "../run/predictions-file";
import { runExtractor } from "../run/run-extractor";
import { fillIn } from "../testing/fill-in";
import { linesIn, pdfOf, pointAt, stubSettings, testFolder } from "../testing/fixtures";
import { STAND_IN_PLACE } from "../testing/service-protocols";
import { startServiceStandIn } from "../testing/service-stand-in";
import { STAND_IN_KEY } from "../testing/stand-in";
import { SERVICES } from ".";

const NAMES = [...SERVICES.keys()];
const WITH_JOBS = NAMES.filter((name) => name !== "mistral-ocr");
const START = /^POST .*(extract|extract_async|extract_runs|extract\/jobs|ocr)$/;
const POLL = /^GET .*(extract|job|runs|extract\/jobs)\/ID$/;
const AT_ONCE = { "retry-after": "0" };

const pdf = await pdfOf("Total 12");
const ANSWER = { id: "A-1", total: 12 };
const schema = {
  type: "object",
  properties: {
    id: { type: "string", pattern: "^A" },
    total: { type: ["number", "null"], evaluation_config: "number_exact" },
  },
};

/** Plays each fault once, at the first route that it fits. */
function playing(...faults) {
  return (route) => {
    const at = faults.findIndex(([pattern]) => pattern.test(route));
    return at < 0 ? undefined : faults.splice(at, 1)[0][1];
  };
}

async function setUp(name, script = {}, ids = ["secret-name"]) {
  const answer = (job) => fillIn(job.schema, ANSWER);
  const standIn = await pointAt(startServiceStandIn(name, { answer, ...script }));
  const folder = testFolder();
  const out = join(folder, "out.jsonl");
  const notices = [];
  const onNotice = (notice) => notices.push(notice);
  const documents = ids.map((id) => ({
    id,
    extension: "pdf",
    pages: 1,
    brief: async () => ({ schema, instructions: "The benchmark's own." }),
    load: async () => pdf,
  }));
  async function run(runOptions = {}, options = {}) {
    const { extractor } = await paidExtractor(name, { timeoutSeconds: 60, onNotice, ...options });
    return runExtractor(extractor, documents, out, { onNotice, ...runOptions });
  }
  const allWritten = () =>
    [...notices, ...readdirSync(folder).map((file) => readFileSync(join(folder, file)))].join();
  return { ...standIn, out, documents, notices, run, allWritten, lines: () => linesIn(out) };
}

describe.each(NAMES)("%s", (name) => {
  const { gives } = SERVICES.get(name);

  test("answers in the user's schema, with a cost and a receipt, and leaves nothing behind", async () => {
    const { run, lines, jobs, removed, elsewhere, out, allWritten } = await setUp(name);
    const extras = Object.fromEntries(gives.map((extra) => [extra, true]));
    await run({ instructions: "The run's own." }, extras);

    const [cost_usd, cost_from] = {
      llamaextract: [0.03125, "credits"],
      reducto: [0.02, "pages"],
      extend: [0.0625, "credits"],
      landingai: [0.03, "credits"],
      "mistral-ocr": [0.005, "pages"],
      datalab: [0.02, "bill"],
    }[name];
    const [line] = lines();
    expect(line).toMatchObject({ cost_usd, cost_from, pages: 1, latency_ms: expect.any(Number) });
    expect(line.output).toEqual(ANSWER);
    expect(line.citations?.[0]).toEqual(
      extras.citations && { field_path: "id", ...STAND_IN_PLACE },
    );
    expect(line.confidence?.id).toBe(extras.confidence && 0.75);

    const [job] = jobs;
    expect(jobs).toHaveLength(1);
    expect(job.file.bytes).toEqual(Buffer.from(pdf));
    expect(job.instructions).toBe("The run's own.\n\nThe benchmark's own.");
    expect(JSON.stringify([job.body, job.file.name])).not.toMatch(/secret-name|evaluation_config/);
    const receipt = JSON.parse(readFileSync(receiptPath(out), "utf8"));
    expect(receipt.requests[line.request].schema).toEqual(job.schema);
    expect(receipt).toMatchObject({ costUsd: cost_usd, retries: 0, starts: [{ prices: {} }] });

    const parse = ["reducto"].includes(name) ? [] : ["parse-of-job-1"];
    const deletes = ["llamaextract", "reducto", "extend"].includes(name);
    expect(removed).toEqual(deletes ? ["job-1", ...parse, "file-1"] : []);
    expect(elsewhere).toHaveLength(Number(["reducto", "datalab"].includes(name)));
    expect(JSON.stringify(elsewhere) + allWritten()).not.toContain(STAND_IN_KEY);
    expect(existsSync(`${out}.pending`)).toBe(false);
  });

  test("stops at a bad key after one request, without repeating it", async () => {
    const { run, routes, allWritten } = await setUp(name, {}, [..."abcd"]);
    const key = "a-key-of-the-caller";
    const error = await run({ concurrency: 4 }, { key }).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "unauthenticated" });
    expect(error.message + allWritten()).not.toContain(key);
    expect(routes).toHaveLength(1);
  });

  test("follows no redirect", async () => {
    const fault = () => ({ status: 307, headers: { location: otherUrl } });
    const { run, otherUrl, elsewhere } = await setUp(name, { fault });
    await expect(run()).rejects.toThrow("redirects");
    expect(elsewhere).toEqual([]);
  });

  test("tries again after a rate limit, and pays once", async () => {
    const fault = playing([START, { status: 429, headers: AT_ONCE }]);
    const { run, lines, jobs } = await setUp(name, { fault });
    expect(await run()).toMatchObject({ failed: 0, unmeteredUsd: 0 });
    expect([jobs.length, lines()[0].retries]).toEqual([1, 1]);
  });

  test("never passes the cap", async () => {
    const { run, jobs } = await setUp(name, {}, [..."abcdef"]);
    const result = await run({ concurrency: 6, maxCost: 3.5 }, { pagePrice: 1 });
    // Datalab's stand-in states a bill of two cents.
    expect(jobs).toHaveLength(name === "datalab" ? 6 : 3);
    expect(result.costUsd).toBeLessThanOrEqual(3.5);
  });

  test("a refusal of one document costs nothing", async () => {
    const fault = playing([/^POST/, { status: 415, message: "The file is corrupt." }]);
    const { run, lines } = await setUp(name, { fault }, [..."ab"]);
    expect(await run()).toMatchObject({ done: 2, failed: 1, unmeteredUsd: 0 });
    expect(lines()[0].error).toMatch(/^rejected: .*corrupt/);
  });
});

describe.each(WITH_JOBS)("%s's jobs", (name) => {
  const canFind = ["llamaextract", "extend"].includes(name);

  test("are collected by the next run after an outage", async () => {
    let isDown = true;
    const fault = (route) =>
      isDown && POLL.test(route) ? { status: 503, headers: AT_ONCE } : undefined;
    const { run, lines, jobs, removed } = await setUp(name, { fault });
    expect(await run()).toMatchObject({ done: 0, openJobs: 1 });
    expect(removed).toEqual([]);
    isDown = false;
    // It is paid for already, so no cap holds it back.
    expect(await run({ maxCost: 0 })).toMatchObject({ done: 1, openJobs: 0, unmeteredUsd: 0 });
    expect([jobs.length, lines()[0].output]).toEqual([1, ANSWER]);
  });

  test.each(["cut before", "cut after"])(
    "are not started twice when the line is %s",
    async (cut) => {
      stubSettings({ EXTRACTBENCH_RETRIES: "0" });
      const { run, lines, jobs } = await setUp(name, { fault: playing([START, cut]) });
      expect(await run()).toMatchObject({ openJobs: 1 });
      const result = await run();
      expect(jobs).toHaveLength(canFind || cut === "cut after" ? 1 : 0);
      if (canFind || (name === "reducto" && cut === "cut after"))
        return expect(lines()[0].output).toEqual(ANSWER);
      expect(lines()[0].error).toMatch(/^unconfirmed/);
      expect(result.unmeteredUsd).toBeGreaterThan(0);
      expect(await run({ retryFailed: true })).toMatchObject({ failed: 0 });
    },
  );

  test("that fail give the service's words", async () => {
    const { run, lines } = await setUp(name, { answer: () => `Locked for ${STAND_IN_KEY}` });
    await run();
    expect(lines()[0].error).toMatch(/^job failed: .*Locked for \[\w+\]/);
    expect(JSON.stringify(lines())).not.toContain(STAND_IN_KEY);
  });

  test("that find no credit stop the run, and start anew later", async () => {
    let answer = () => "OUT_OF_CREDITS";
    const { run } = await setUp(name, { answer: (job) => answer(job) }, [..."ab"]);
    await expect(run()).rejects.toThrow("no credit");
    answer = (job) => fillIn(job.schema, ANSWER);
    expect(await run()).toMatchObject({ done: 2, failed: 0 });
  });

  test("that take too long are cancelled, and count against the cap", async () => {
    const { run, lines, cancelled } = await setUp(name, { isSlow: () => true });
    expect((await run({}, { timeoutSeconds: 0.5 })).unmeteredUsd).toBeGreaterThan(0);
    expect(lines()[0].error).toMatch(/^timeout/);
    expect(cancelled).toEqual(["landingai", "datalab"].includes(name) ? [] : ["job-1"]);
  });
});

test("an upload that could not be deleted is deleted by the next run", async () => {
  let isDown = true;
  const fault = (route) =>
    isDown && route.startsWith("DELETE") ? { status: 503, headers: AT_ONCE } : undefined;
  const { run, removed, notices, jobs } = await setUp("extend", { fault });
  expect(await run()).toMatchObject({ done: 1, costUsd: 0.0625 });
  expect(notices.at(-1)).toContain("not yet deleted");
  isDown = false;
  expect(await run()).toMatchObject({ done: 1, costUsd: 0.0625, unmeteredUsd: 0 });
  expect([jobs.length, removed.at(-1)]).toEqual([1, "file-1"]);
});

test("Reducto's one answer is not taken for a row, even if it has none of the schema's keys", async () => {
  const { run, lines, documents } = await setUp("reducto", { answer: () => ({ other: 1 }) });
  const rows = { type: "array", items: { type: "object", properties: { item: {} } } };
  documents[0].brief = async () => ({ schema: { type: "object", properties: { rows } } });
  await run();
  expect(lines()[0].output).toEqual({ other: 1 });
});

test("a job that the service has forgotten fails only its document", async () => {
  const { run, lines } = await setUp("datalab", { fault: playing([POLL, { status: 404 }]) });
  await run();
  expect(lines()[0].error).toMatch(/^expired/);
});

test("an answer of Mistral's that never came counts against the cap", async () => {
  stubSettings({ EXTRACTBENCH_RETRIES: "0" });
  const { run } = await setUp("mistral-ocr", { fault: playing([START, "cut after"]) });
  expect(await run()).toMatchObject({ retryable: 1, unmeteredUsd: 0.005 });
  expect(await run({ maxCost: 0.009 })).toMatchObject({ failed: 1, stopped: "cost" });
  expect(await run({ maxCost: 0.01 })).toMatchObject({ failed: 0, costUsd: 0.005 });
});

test("says what a service cannot take before it sends anything", async () => {
  const { run, documents, routes } = await setUp("llamaextract", {}, [..."abc"]);
  documents[0].pages = 501;
  documents[1].brief = async () => ({
    schema: { type: "object", properties: { a: { $ref: "#" } } },
  });
  let said;
  const onPlan = ({ refused, likelyUsd }) => (said = [[...refused], likelyUsd, routes.length]);
  expect(await run({ onPlan })).toMatchObject({ done: 1, total: 1 });
  const refused = [
    ["page limit: LlamaExtract takes 500 pages", ["a"]],
    [expect.stringContaining("refers to itself"), ["b"]],
  ];
  expect(said).toEqual([refused, 0.03125, 0]);
});

test("a schema that every document shares stops the run at its first refusal", async () => {
  const fault = (route) =>
    START.test(route) ? { status: 400, message: "Invalid schema" } : undefined;
  const { run, files, removed } = await setUp("extend", { fault }, [..."abc"]);
  await expect(run({ concurrency: 3 })).rejects.toThrow("every document has this schema");
  expect([files.size, removed]).toEqual([1, ["file-1"]]);
});

test.each([
  ["landingai", undefined, "<a>1 & 2</a>"],
  ["extend", "xml to txt", "<a>1 & 2</a>"],
  ["datalab", "xml to html", "<pre>&lt;a&gt;1 &amp; 2&lt;/a&gt;</pre>"],
])("%s is given XML in a form that it takes", async (name, converted, text) => {
  const { run, documents, lines, jobs } = await setUp(name);
  Object.assign(documents[0], { extension: "xml", load: async () => Buffer.from("<a>1 & 2</a>") });
  await run();
  expect([lines()[0].output, lines()[0].converted]).toEqual([ANSWER, converted]);
  expect(String(jobs[0].file.bytes)).toContain(text);
});
