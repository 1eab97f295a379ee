import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { OPERATOR } from "../accounts/viewer";
import { createBenchmark, loadTable } from "../changes/requests";
import { findSample } from "../benchmarks/sample";
import { listPath } from "../formats/disk/files";
import { bytesOf, lines } from "../formats/test-files";
import { voicesOf } from "../truth/voices";
import { db } from "../store/client";
import { grantName, listGrants, revokeName } from "../submissions/name-grants";
import { startHosts } from "../testing/hosts";
import { boardOf, finishJobs, useServices } from "../testing/services";
import { tryCli } from "../testing/site";
import { applied, planned } from "../testing/changes";
import { until } from "../testing/until";
import { writeFiles } from "../testing/write-files";
import { cancelInstall, confirmInstall, offerInstall, startInstall } from "./install-job";
import { planInstall } from "./plan";
import { allGaps, officialStates } from "./state";

const services = useServices();
const SCHEMA = { type: "object", properties: { a: { type: "string" }, b: { type: "number" } } };
const GOLD = { a: "oar", b: 2 };
const HALF = { a: "oar", b: 3 };
const PDF = "%PDF-1.4";
const SPLITS = ["short", "medium", "long"];
const RESULTS = "llamaindex/ExtractBench-results";

let root, hosts;
function publish(repository, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, repository, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytesOf(content));
  }
}
const split = (name, gold = GOLD) => ({
  [`${name}.jsonl`]: lines({
    id: `${name}/doc`,
    category: name,
    pdf: `docs/${name}/doc.pdf`,
    data_schema: JSON.stringify(SCHEMA),
    expected_output: JSON.stringify(gold),
    tags: [`length:${name}`, "domain:D1"],
  }),
  [`docs/${name}/doc.pdf`]: PDF,
});
const pipeline = (name, output) =>
  Object.fromEntries(
    SPLITS.map((each) => [
      `results/${name}/${each}.jsonl`,
      lines({ request: { example_id: `${each}/doc` }, output: { extracted_data: output } }),
    ]),
  );
const repeat = (number, records) => ({
  [`benchmarks/results/codex_gpt56_sol_run${number}_current_ocr_v2/driver_mvr_packet_001.json`]:
    records,
});
const PRO_TABLE = "Provider,Pipeline,Challenge,Perfect_Documents,Value_F1\nAcme,acme,all,50,75\n";

beforeAll(async () => {
  root = services.scratch();
  publish("llamaindex/ExtractBench", {
    ...Object.assign({}, ...SPLITS.map((name) => split(name))),
    "tasks/doc-1/environment/document.pdf": PDF,
    "tasks/doc-1/tests/reference.test.json": { data_schema: SCHEMA, expected_output: GOLD },
  });
  publish("llamaindex/ExtractBenchPro", split("charts_and_maps"));
  publish(RESULTS, {
    ...pipeline("acme_deep", GOLD),
    ...pipeline("bolt", HALF),
    "results/broken/short.jsonl": "not JSON",
    "raw/bolt/short.jsonl": "{}",
    "traces/bolt/short.jsonl": "{}",
    "pipelines.jsonl": "{}",
  });
  publish("run-llama/ExtractBench", {
    "leaderboard.csv":
      "Provider,Pipeline,Overall,Cost_Per_Page\nAcme Deep,acme_deep,99.8,0.05\nBolt,bolt,60,\nTable Only,other,70,\n",
    "leaderboard-pro.csv": PRO_TABLE,
  });
  publish("ContextualAI/extract-bench", {
    "dataset/sport/swimming/swimming-schema.json": SCHEMA,
    "dataset/sport/swimming/pdf+gold/one.gold.json": GOLD,
    "dataset/sport/swimming/pdf+gold/one.pdf": PDF,
  });
  const meta = { provider: "anthropic", model: "claude-sonnet-4-6" };
  publish("DocuPipe/DocuBench", {
    "documents/x1.pdf": PDF,
    "schemas/x1.json": SCHEMA,
    "labels/x1.json": GOLD,
    "results/claude/x1.json": { data: HALF, meta },
    "results/pipe_high/x1.json": { data: GOLD },
    "results/pipe_low/x1.json": { data: { a: "oar" } },
    "results/summary.csv": "a,b",
    "results/summary.json": {
      engine_display_names: { claude: "Claude", pipe_high: "Pipe high", pipe_low: "Pipe low" },
    },
  });
  publish("kaydotai/longlistbench", {
    "data/manifest.json": {
      dataset_name: "longlistbench",
      instances: [{ id: "driver_mvr_packet_001" }],
    },
    "data/ground_truth/driver_mvr_packet_001.json": [GOLD, { a: "mast", b: 1 }],
    ...repeat(1, [GOLD, { a: "mast", b: 1 }]),
    ...repeat(2, [HALF, { a: "mast", b: 1 }]),
    "benchmarks/results/an_experiment/driver_mvr_packet_001.json": [GOLD],
  });
  hosts = await startHosts(root);
  Object.assign(process.env, hosts.env);
  return hosts.close;
});

const run = (...args) => tryCli({}, ...args);
const rows = async (slug) => (await boardOf(slug)).ranking.entries;
async function finishAll() {
  while (await db().job.count({ where: { status: { in: ["queued", "running"] } } }))
    await finishJobs();
}
async function installAsAdmin(slug) {
  await startInstall(OPERATOR, await planInstall(OPERATOR, slug));
  await finishAll();
}
const stateOf = async (slug) =>
  (await officialStates(OPERATOR)).find(({ board }) => board.slug === slug);

it("states sizes without downloading", async () => {
  const { stdout } = await run("install", "all", "--dry-run");
  expect(stdout).toMatch(/LlamaIndex\) takes under 1 MB to download.*outputs of 3 systems/);
  expect(stdout).toContain("outputs of 2 runs. It leaves out 1 run that its table does not list.");
  expect(hosts.sent).toEqual([]);
});

it("blocks no other change while a host is slow, and can be cancelled", async () => {
  let isAsked = false;
  const silent = createServer(() => (isAsked = true));
  await once(silent.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => (vi.unstubAllEnvs(), silent.close().closeAllConnections()));
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${silent.address().port}`);

  await offerInstall(OPERATOR, "llamaindex");
  await until("the host is asked", () => isAsked);
  const ann = await services.user("ann");
  const files = writeFiles(services.scratch(), { "a.pdf": PDF, "schema.json": SCHEMA });
  const { id } = await createBenchmark(ann, {}, await listPath(files));
  expect((await planned(ann, id)).status).toBe("planned");
  expect((await stateOf("llamaindex")).install.progress).toBeDefined();

  await cancelInstall(OPERATOR, "llamaindex");
  expect((await stateOf("llamaindex")).install).toBeUndefined();
  silent.closeAllConnections();
  await finishAll();
  expect((await stateOf("llamaindex")).install).toBeUndefined();
});

it("installs every board, and lets one system fail alone", async () => {
  const { status, stdout } = await run("install", "all");
  expect(stdout).toMatch(/2 of 3 systems scored\.\n {2}broken failed: /);
  expect(stdout).toMatch(/0\.2 points:\n {2}Bolt: 50\.00 here, 60\.00 reported\nllamaindex-pro/);
  expect(status).toBe(1);
  expect((await officialStates(OPERATOR)).map(({ documents }) => documents)).toEqual([
    3, 1, 1, 1, 1,
  ]);
  expect((await stateOf("llamaindex")).install.failed).toMatchObject([{ name: "broken" }]);
  expect(await allGaps(OPERATOR)).toMatchObject([{ system: "Bolt" }]);

  const source = `hf:${RESULTS} at abc1234`;
  expect(await rows("llamaindex")).toMatchObject([
    { system: "Acme Deep", valueF1: 1, source, costPerPage: 0.05, costReported: true },
    { system: "Table Only", source: "run-llama/ExtractBench at abc1234" },
    { system: "Bolt", valueF1: 0.5, standing: "published", reported: { valueF1: 0.6 } },
  ]);
  expect(await rows("llamaindex-pro")).toMatchObject([{ system: "Acme", perfectRate: 0.5 }]);
  expect(await rows("docubench")).toMatchObject([
    { system: "Pipe high", category: "", source: "DocuPipe/DocuBench at abc1234" },
    { system: "Pipe low" },
    { system: "Claude Sonnet 4.6", kind: "model" },
  ]);
  expect(hosts.sent.filter((name) => /\/(raw|traces|tasks)\//.test(name))).toEqual([]);
  expect(hosts.sent.filter((name) => name.startsWith("DocuPipe"))).toHaveLength(1);
}, 120_000);

it("gives no outputs away as a sample, and hears each maker once", async () => {
  const benchmark = await db().benchmark.findUniqueOrThrow({ where: { slug: "docubench" } });
  expect(await findSample(benchmark)).toBeNull();
  expect(await voicesOf(benchmark)).toHaveLength(2);
});

it("fetches again only the table and what failed or changed", async () => {
  rmSync(join(root, RESULTS, "results/broken"), { recursive: true });
  publish(RESULTS, pipeline("broken", HALF));
  hosts.sent.length = 0;
  const before = await db().scoring.count();
  await installAsAdmin("llamaindex");
  await installAsAdmin("docubench");
  expect((await stateOf("llamaindex")).install.failed).toEqual([]);
  expect(hosts.sent.sort()).toEqual([
    ...Object.keys(pipeline("broken", HALF))
      .map((name) => `${RESULTS}/${name}`)
      .sort(),
    "run-llama/ExtractBench/leaderboard.csv",
  ]);
  expect(await db().scoring.count()).toBe(before + 1);
  expect(await rows("llamaindex")).toHaveLength(4);
}, 60_000);

it("keeps a table's repeats as repeats, also when one of them changes", async () => {
  const system = "Codex CLI, GPT-5.6-Sol";
  expect(await rows("longlistbench")).toMatchObject([{ system, repeats: 2, perfectRecords: 0.75 }]);
  publish("kaydotai/longlistbench", repeat(1, [HALF]));
  await installAsAdmin("longlistbench");
  expect(await rows("longlistbench")).toMatchObject([{ system, repeats: 2, perfectRecords: 0.25 }]);
}, 60_000);

it("asks before it changes a board's documents", async () => {
  publish("llamaindex/ExtractBench", split("long", HALF));
  await installAsAdmin("llamaindex");
  expect((await stateOf("llamaindex")).install.error).toMatch(/would change 1 document/);
  expect((await rows("llamaindex"))[0].valueF1).toBe(1);
  await confirmInstall(OPERATOR, "llamaindex");
  await finishAll();
  const [best, ...others] = await rows("llamaindex");
  expect([best.valueF1, others.length]).toEqual([expect.closeTo(5 / 6), 3]);
}, 60_000);

it("imports a folder of systems once, and ties a later table to them", async () => {
  const runs = join(root, RESULTS);
  const args = ["import", join(root, "llamaindex/ExtractBench"), "--slug", "own", "--runs", runs];
  expect((await run(...args)).stdout).toContain("3 of 3 systems scored.");
  await run("import", "--slug", "own", "--runs", join(runs, "results"));
  expect(await db().submission.count({ where: { benchmark: { slug: "own" } } })).toBe(3);

  const others = join(root, "others");
  const { name } = await db().document.findFirst({ where: { benchmark: { slug: "own" } } });
  writeFiles(others, { "data/manifest.jsonl": lines({ id: name, output: { size: 1 } }) });
  const nested = join(root, "nested");
  for (const system of ["one", "two"])
    writeFiles(nested, { [`all/${system}/${name}.json`]: JSON.stringify(HALF) });
  expect((await run("import", "--slug", "own", "--runs", nested)).stdout).toContain(
    "all failed: It holds several runs, such as one and two.",
  );
  const plan = await run("import", "--slug", "own", "--runs", others, "--dry-run");
  expect(plan.stdout).toBe("This import would score and publish any new outputs in data.");
  const refused = await run("import", "--slug", "own", "--runs", others);
  expect(refused.stdout).toContain("data failed: No file has any of the schema's keys");
  expect(await db().submission.count({ where: { benchmark: { slug: "own" } } })).toBe(3);

  const table = join(root, "table.csv");
  writeFileSync(table, "Provider,Pipeline,Overall\nMended,broken,90\n");
  const { stdout } = await run("import", "--slug", "own", "--reported", table);
  expect(stdout).toContain("Mended: 66.67 here, 90.00 reported");
}, 60_000);

it("takes a table from the admin page, and grants and revokes its names", async () => {
  const file = new File([PRO_TABLE.replace("Acme,acme", "Zeta,zeta")], "table.csv");
  const admin = await services.user("admin", true);
  await applied(admin, loadTable(admin, { slug: "llamaindex-pro", source: "Their blog", file }));
  expect(await rows("llamaindex-pro")).toMatchObject([{ system: "Zeta", source: "Their blog" }]);

  const maker = await services.user("maker");
  const submit = (slug, id) =>
    services.submit(maker, slug, { system: "zeta" }, lines({ id, output: HALF }));
  await expect(submit("docubench", "x1")).rejects.toThrow(/ask an admin to grant/);
  await grantName(OPERATOR, { email: "maker@example.com", name: "ZETA" });
  await submit("docubench", "x1");
  await revokeName(OPERATOR, (await listGrants(OPERATOR)).grants[0]);
  await expect(submit("own", "short/doc")).rejects.toThrow(/ask an admin to grant/);
}, 60_000);
