import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as turn } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { UserError } from "../../errors";
import type { Extraction, ExtractionTask } from "../extractor";
import { linesIn, testFolder } from "../testing/fixtures";
import { receiptPath } from "./predictions-file";
import type { RunOptions } from "./run-documents";
import { runExtractor } from "./run-extractor";

const schema = { properties: { a: { type: "string", evaluation_config: "string_exact" } } };

/**
 * Each document's PDF is its one-letter id, and `calls` spells out those that the extractor was
 * given.
 */
function setUp(
  ids: string,
  answer: (id: string) => Extraction = (id) => ({ output: { a: `é${id}` }, cost_usd: 1 }),
  worstUsd = 0,
) {
  const out = join(testFolder(), "new", "out.jsonl");
  const seen = { calls: "", running: 0, peak: 0, tasks: [] as ExtractionTask[] };
  const documents = [...ids].map((id) => ({
    id,
    extension: "pdf",
    pages: 2,
    brief: async () => ({ schema }),
    load: async () => Buffer.from(id),
  }));
  async function extract(task: ExtractionTask, paid) {
    if (worstUsd) await paid.reserve(worstUsd);
    seen.tasks.push(task);
    seen.calls += task.file;
    seen.peak = Math.max(seen.peak, ++seen.running);
    await turn();
    seen.running--;
    return answer(String(task.file));
  }
  const run = (options?: RunOptions, name = "fake", price = undefined) =>
    runExtractor({ name, description: "", extract, price }, documents, out, options);
  return {
    documents,
    out,
    seen,
    run,
    written: () =>
      linesIn(out)
        .map(({ id }) => id)
        .sort()
        .join(""),
  };
}

test("writes a line a document, some at a time, and hides how they are scored", async () => {
  const { out, seen, run } = setUp("abcdefg");
  expect(await run({ concurrency: 3 })).toEqual({
    done: 7,
    total: 7,
    failed: 0,
    retryable: 0,
    costUsd: 7,
    unmeteredUsd: 0,
    unenforced: 0,
    openJobs: 0,
  });
  expect(linesIn(out)[0]).toEqual({
    id: "a",
    extractor: "fake",
    output: { a: "éa" },
    cost_usd: 1,
    pages: 2,
    input: expect.any(String),
    request: expect.any(String),
    date: expect.any(String),
  });
  expect(seen.peak).toBe(3);
  expect(seen.tasks[0].schema).toEqual({ properties: { a: { type: "string" } } });
});

test("resumes from a file cut at any byte, repeating only what was lost", async () => {
  vi.setSystemTime(0);
  onTestFinished(() => void vi.useRealTimers());
  const { out, seen, run } = setUp("ab");
  await run();
  const whole = readFileSync(out);
  for (let length = 0; length <= whole.length; length++) {
    writeFileSync(out, whole.subarray(0, length));
    seen.calls = "";
    await run();
    expect(readFileSync(out)).toEqual(whole);
    expect(seen.calls).toBe(
      length < whole.indexOf("\n") ? "ab" : length < whole.length - 1 ? "b" : "",
    );
  }
});

test("a second try replaces the failed line and keeps its cost", async () => {
  let broken = true;
  const { out, seen, run, written } = setUp("abcde", (id) =>
    broken && "bd".includes(id)
      ? { cost_usd: 1, ...(id === "b" ? { error: "cut off" } : { output: "not JSON" }) }
      : { output: { a: id }, cost_usd: 1 },
  );
  await run();
  broken = false;
  expect(await run()).toMatchObject({ failed: 2 });
  expect(await run({ retryFailed: true })).toMatchObject({ failed: 0, costUsd: 7 });
  expect([seen.calls, written()]).toEqual(["abcdebd", "abcde"]);
  expect(linesIn(out).map((line) => `${line.output.a}${line.cost_usd}`)).toEqual([
    "a1",
    "b2",
    "c1",
    "d2",
    "e1",
  ]);
});

test("an outage stops the run, and its documents are tried again after the rest", async () => {
  let down = true;
  const { seen, run, written } = setUp("abcde", () =>
    down ? { error: "unavailable", retryable: true } : { output: {} },
  );
  await expect(run()).rejects.toMatchObject({ code: "unavailable" });
  down = false;
  expect(await run()).toMatchObject({ done: 5, failed: 0, costUsd: null });
  expect([seen.calls, written()]).toEqual(["abcdeabc", "abcde"]);
});

test("a bad key starts nothing more, and keeps what was under way", async () => {
  const { seen, run, written } = setUp("abcde", (id) => {
    if (id === "a") throw new UserError("unauthenticated", "Bad key");
    return { output: {} };
  });
  await expect(run({ concurrency: 2 })).rejects.toThrow("Bad key");
  expect([seen.calls, written()]).toEqual(["ab", "b"]);
});

test("a crash in the extractor fails only its document", async () => {
  const { out, run } = setUp("ab", (id) => (id === "a" ? JSON.parse("{") : { output: {} }));
  expect(await run()).toMatchObject({ done: 2, failed: 1 });
  expect(linesIn(out)[0].error).toMatch(/^extractor failed/);
});

test("an interruption keeps what was under way", async () => {
  const stop = new AbortController();
  const { run, written } = setUp("abcde", () => (stop.abort(), { output: {} }));
  expect(await run({ concurrency: 2, stop: stop.signal })).toMatchObject({
    stopped: "interrupted",
  });
  expect(written()).toBe("ab");
});

test("the limit on cost holds under concurrency and across runs", async () => {
  const { seen, run } = setUp("abcdefghij", undefined, 2);
  expect(await run({ concurrency: 8, maxCost: 1.9 })).toMatchObject({
    done: 0,
    stopped: "cost",
    capNeeded: 2,
  });
  expect(await run({ concurrency: 8, maxCost: 4.5 })).toMatchObject({ done: 3, stopped: "cost" });
  expect(seen.peak).toBe(2);
  expect(await run({ concurrency: 8, maxCost: 5 })).toMatchObject({ done: 4 });
  expect(await run({ concurrency: 8, maxCost: 11 })).toMatchObject({
    done: 10,
    stopped: undefined,
  });
});

test("requests that timed out count against the limit, in later runs too", async () => {
  const { run, seen } = setUp("abcde", () => ({ error: "timeout" }), 2);
  const stopped = { done: 2, costUsd: null, unmeteredUsd: 4, stopped: "cost" };
  expect(await run({ concurrency: 4, maxCost: 5 })).toMatchObject(stopped);
  expect(await run({ maxCost: 5, retryFailed: true })).toMatchObject(stopped);
  expect(seen.calls).toBe("ab");
});

test("a line whose schema was not enforced says so, and the run resumes", async () => {
  const { run, out } = setUp("ab", (id) => ({
    output: {},
    unenforced: id === "a" ? "map" : undefined,
  }));
  await run();
  expect(await run()).toMatchObject({ done: 2, unenforced: 1 });
  expect(linesIn(out).map((line) => line.extractor)).toEqual([
    "fake [schema not enforced]",
    "fake",
  ]);
});

test("an answer with no usage counts as its worst cost", async () => {
  const { run } = setUp("abc", () => ({ output: {} }), 2);
  expect(await run({ concurrency: 3, maxCost: 5 })).toMatchObject({ done: 2, unmeteredUsd: 4 });
});

test("more is set aside once a request has cost more than its worst", async () => {
  const { run } = setUp("abcd", () => ({ output: {}, cost_usd: 3 }), 1);
  const notices = [];
  const onNotice = (notice) => notices.push(notice);
  expect(await run({ maxCost: 8, onNotice })).toMatchObject({ done: 2, costUsd: 6 });
  expect(notices[0]).toContain("$2.00 more than was set aside");
});

test("the receipt keeps each start, and a run with other instructions is refused", async () => {
  const { documents, out, run } = setUp("ab");
  const last = documents.pop();
  await run({ instructions: "Be exact." });
  documents.push({ ...last, brief: async () => ({ schema, instructions: "In euros." }) });
  await run({ instructions: "Be exact.", maxCost: 9 });
  const receipt = JSON.parse(readFileSync(receiptPath(out), "utf8"));
  expect(receipt).toMatchObject({ documents: 2, costUsd: 2, starts: [{}, { maxCost: 9 }] });
  expect(linesIn(out).map(({ request }) => receipt.requests[request].instructions)).toEqual([
    "Be exact.",
    "Be exact.\n\nIn euros.",
  ]);
  await expect(run()).rejects.toThrow("instructions of a");
});

test("a second run on the same file is refused, and each document is done once", async () => {
  const { seen, run, written } = setUp("abc");
  const [first, second] = await Promise.allSettled([run(), run()]);
  expect([first.status, second.reason.message]).toEqual([
    "fulfilled",
    expect.stringContaining("Another run is writing"),
  ]);
  expect([seen.calls, written()]).toEqual(["abc", "abc"]);
});

test("refuses to resume on other documents with the same ids", async () => {
  const { documents, run } = setUp("ab");
  await run();
  documents[1].load = async () => Buffer.from("another");
  await expect(run()).rejects.toThrow("another file, schema or instructions of b");
});

test("prices given later apply to the answers already in the file", async () => {
  const { out, seen, run } = setUp("ab", () => ({
    output: { a: 2n ** 60n + 1n },
    tokens: { input: 3 },
  }));
  await run();
  expect(await run({}, "fake", ({ input }) => 2 * input)).toMatchObject({ done: 2, costUsd: 12 });
  expect([seen.calls, linesIn(out).map((line) => line.cost_usd)]).toEqual(["ab", [6, 6]]);
  expect(readFileSync(out, "utf8")).toContain(`{"a":${2n ** 60n + 1n}}`);
});

test("leaves alone a file that is not its own", async () => {
  const { out, run } = setUp("a");
  await run();
  await expect(run({}, "other")).rejects.toThrow("was written by fake");
  appendFileSync(out, "my notes");
  await expect(run()).rejects.toThrow("line 2");
  expect(readFileSync(out, "utf8")).toMatch(/my notes$/);
});
