import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readBenchmark } from "../../formats/benchmark/read";
import { listPath, withScratch } from "../../formats/disk/files";
import { invoicePredictions, writeInvoices } from "../../testing/fixtures";
import { scoreFiles } from "../score-files";
import { scoreInThreads } from "./score-in-threads";

/** Padded to a size that is worth two threads. */
async function scoreBothWays(folder, spoil = () => {}, edit = (lines) => lines) {
  const padding = `{"padding": "${"x".repeat(1 << 20)}", `;
  const lines = invoicePredictions({ seed: "threads", accuracy: 0.7, costUsd: 0.1 })
    .replace(/^{/gm, padding)
    .trim()
    .split("\n");
  writeFileSync(join(folder, "p.jsonl"), edit(lines).join("\n"));
  writeInvoices(join(folder, "benchmark"));
  spoil(join(folder, "benchmark"));
  const benchmarkFiles = await listPath(join(folder, "benchmark"));
  const files = await listPath(join(folder, "p.jsonl"));
  const benchmark = readBenchmark(benchmarkFiles);
  return Promise.allSettled([
    scoreFiles(benchmark, files),
    scoreInThreads(benchmark, { benchmarkFiles, files }),
  ]);
}

test("threads give the report that one thread gives", () =>
  withScratch(async (folder) => {
    const [alone, threaded] = await scoreBothWays(folder);
    expect(alone.value.summary).toMatchObject({ attempted: 24, valueF1: expect.closeTo(0.7, 1) });
    expect(threaded).toEqual(alone);
  }));

test("a fault in another thread's document is reported as the user's", () =>
  withScratch(async (folder) => {
    const [alone, threaded] = await scoreBothWays(folder, (path) =>
      writeFileSync(join(path, "banking/invoice-9.test.json"), "{"),
    );
    expect(threaded.reason).toMatchObject({
      name: "UserError",
      code: "bad_input",
      message: alone.reason.message,
    });
  }));

test("lines that another thread has parsed keep their problems", () =>
  withScratch(async (folder) => {
    const [alone, threaded] = await scoreBothWays(folder, undefined, (lines) => [
      ...lines.slice(0, 5),
      lines[5].replace("{", '{"padding": 1, '),
      '{"id": "unknown", "output": {}}',
      lines[6].slice(0, -9),
      `[${lines[7]}, ${lines[8]}]`,
      ...lines.slice(10),
    ]);
    expect(alone.value.problems).toHaveLength(3);
    expect(threaded).toEqual(alone);
  }));

test("a document that two threads meet on different lines is refused as by one", () =>
  withScratch(async (folder) => {
    const [alone, threaded] = await scoreBothWays(folder, undefined, (lines) => [
      ...lines,
      lines[5],
    ]);
    expect(alone.reason.message).toMatch(/two predictions.*line 6 and .*line 25/);
    expect(threaded.reason.message).toBe(alone.reason.message);
  }));
