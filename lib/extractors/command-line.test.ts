import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { run } from "../../scripts/cli/run";
import { run as score } from "../../scripts/cli/score";
import { folderWith } from "../formats/test-files";
import { repeatFiles } from "./run/repeats";
import { linesIn, pdfOf, pointAt, testFolder } from "./testing/fixtures";
import { startStandIn } from "./testing/stand-in";

const PRICES = ["--input-price", "1", "--output-price", "2"];

/**
 * Three documents whose gold is "attorney", a model that says "lawyer", and a judge that accepts
 * it.
 */
async function setUp(onRequest = () => {}) {
  const folder = testFolder();
  const benchmark = join(folder, "benchmark");
  const out = join(folder, "out.jsonl");
  mkdirSync(join(benchmark, "g"), { recursive: true });
  writeFileSync(join(benchmark, "benchmark.json"), '{"judge": "google:judge"}');
  const data_schema = {
    type: "object",
    properties: { job: { type: "string", evaluation_config: "string_llm" } },
  };
  for (const stem of "abc") {
    const path = join(benchmark, "g", stem);
    writeFileSync(
      `${path}.test.json`,
      JSON.stringify({ data_schema, expected_output: { job: "attorney" } }),
    );
    writeFileSync(`${path}.pdf`, await pdfOf("Job: lawyer", "End"));
  }
  const { requests } = await pointAt(
    startStandIn(({ provider }) => {
      onRequest();
      return {
        text: provider === "google" ? '{"score": 0.9, "reason": "Synonyms."}' : '{"job": "lawyer"}',
      };
    }),
    { EXTRACTBENCH_JUDGE_CACHE: join(folder, "judgements.jsonl") },
  );
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => void vi.restoreAllMocks());
  const printed = () => log.mock.calls.splice(0).join("\n");
  const runWith = (...args: string[]) => run([benchmark, "--out", out, "--extractor", ...args]);
  return {
    out,
    requests,
    printed,
    runWith,
    scoreWith: (...args: string[]) => score([benchmark, out, ...args]),
  };
}

test.each([["SIGINT", "SIGINT"], ["SIGHUP"]])(
  "answers under way are kept after %s",
  async (...signals) => {
    const { out, runWith } = await setUp(() =>
      signals.forEach((signal) => process.emit(signal, signal)),
    );
    onTestFinished(() => void (process.exitCode = undefined));
    await runWith("openai:gpt-5", "--concurrency", "1");
    expect([linesIn(out).map(({ output }) => output), process.exitCode]).toEqual([
      [{ job: "lawyer" }],
      130,
    ]);
  },
);

test("goes from a model's name to a judged score with a measured cost", async () => {
  const { out, requests, printed, runWith, scoreWith } = await setUp();
  await runWith("anthropic:claude-haiku-4-5", "--dry-run");
  expect([printed(), requests, existsSync(out)]).toEqual([
    expect.stringMatching(/3 documents, 6 pages.*likely bill is \$0\.04.*genai-prices/s),
    [],
    false,
  ]);
  await runWith("anthropic:claude-haiku-4-5", ...PRICES, "--limit", "2");
  expect(printed()).toContain("2 of 2, 0 failed, under $0.01");
  await runWith("anthropic:claude-haiku-4-5", ...PRICES);
  expect(printed()).toContain("3 of 3");
  expect(requests).toHaveLength(3);
  expect(JSON.stringify(requests)).not.toMatch(/attorney|evaluation_config|string_llm/);

  await scoreWith("--json");
  expect(JSON.parse(printed()).summary).toMatchObject({
    valueF1: 0,
    costPerPage: expect.closeTo(0.001, 9),
  });
  await scoreWith("--judge", "--json");
  expect(JSON.parse(printed())).toMatchObject({ summary: { valueF1: 1 }, judge: "google:judge" });
  await scoreWith("--judge", "google:judge");
  expect(printed()).toContain("The model's reason: Synonyms.");
  expect(requests).toHaveLength(4);
});

test("runs a baseline by name", async () => {
  const { out, runWith } = await setUp();
  await runWith("text-layer", "--limit", "1");
  expect(linesIn(out)).toMatchObject([
    { id: "g/a", extractor: "text-layer", output: { job: "lawyer" } },
  ]);
});

test.each([
  [["openai:m", "--max-cost", "5"], "--max-cost needs"],
  [["openai:m", "--input-price", "1"], "needs both"],
  [["openai:m", "--input", "image"], "pdf or text"],
  [["openai:m", "--provider-options", "low"], "JSON object"],
  [["openai:m", "--concurrency", "0"], "1 or more"],
  [["command:true", "--structured"], "only to a model"],
  [["reducto", "--temperature", "0"], "only to a model"],
  [["openai:m", "--page-price", "1"], "only to a service"],
  [["reducto:fast"], "standard, deep"],
  [["mistral-ocr", "--citations"], "gives no citations"],
  [["openai:m", "--instructions", "absent.txt"], "cannot be read"],
  [["command: "], "command is empty"],
  [["gpt-5"], "text-layer"],
])("refuses %j before any request", async (args, message) => {
  const { requests, runWith } = await setUp();
  await expect(runWith(...args)).rejects.toThrow(message);
  expect(requests).toEqual([]);
});

test("repeats ask anew, share one limit on cost, and resume", async () => {
  const { out, requests, runWith } = await setUp();
  const files = repeatFiles(out, 3);
  const linesOf = (file) =>
    existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
  const prices = ["--input-price", "0", "--output-price", "1000", "--max-output-tokens", "500"];
  const repeat = (...args) => runWith("openai:m", ...prices, ...args);
  await repeat("--repeat", "1");
  const each = JSON.parse(linesOf(files[0])[0]).cost_usd;

  await repeat("--repeat", "3", "--max-cost", String(6.5 * each));
  await repeat("--repeat", "3", "--max-cost", String(6.5 * each));
  expect(files.map((file) => linesOf(file).length)).toEqual([3, 3, 0]);
  await repeat("--repeat", "3");
  expect(files.map((file) => linesOf(file).length)).toEqual([3, 3, 3]);
  expect(requests).toHaveLength(9);
});

test("gives each document the run's instructions, and then the benchmark's", async () => {
  const { requests } = await setUp();
  const folder = folderWith({
    "set/schema.json": { type: "object", properties: { job: { type: "string" } } },
    "set/documents/a.txt": "Job: lawyer",
    "set/documents/b.txt": "Job: baker",
    "set/labels/a.json": { job: "attorney" },
    "set/labels/b.json": { job: "baker" },
    "set/guidelines/a.txt": "Use the formal title.",
    "rules.txt": "Answer in English.\n",
  });
  const flags = ["--out", join(folder, "out.jsonl"), "--instructions", join(folder, "rules.txt")];
  await run([join(folder, "set"), "--extractor", "anthropic:claude-haiku-4-5", ...flags]);
  expect(requests.map(({ body }) => body.system[0].text.split("\n\n").slice(1))).toEqual([
    ["Answer in English.", "Use the formal title."],
    ["Answer in English."],
  ]);
});
