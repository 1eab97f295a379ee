import { buffer } from "node:stream/consumers";
import { writeFileSync } from "node:fs";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { createTeam } from "../accounts/teams/join";
import { deleteBenchmark } from "../benchmarks/manage";
import { download } from "../benchmarks/downloads";
import { withBenchmark } from "../formats/benchmark/read";
import { acceptChange } from "../changes/propose";
import { addFiles, removeDocuments } from "../changes/requests";
import { pdfOf } from "../extractors/testing/fixtures";
import { startProviders } from "../extractors/testing/providers-stand-in";
import { STAND_IN_KEY } from "../extractors/testing/stand-in";
import { localWorker } from "../jobs/queue";
import { db } from "../store/client";
import { deleteAccount } from "../submissions/delete-account";
import { deleteTeam } from "../submissions/teams/leave";
import { planned } from "../testing/changes";
import { ownBenchmark } from "../testing/own-benchmark";
import { finishJobs, useServices } from "../testing/services";
import { until } from "../testing/until";
import { writeFiles } from "../testing/write-files";
import { cancelRun, scoreAsItIs } from "./control";
import { listSavedKeys } from "./keys";
import { quoteRuns } from "./quote";
import { listRuns, readReceipt, readRun, readTrial } from "./read";
import { seal, unseal } from "./seal";
import { startRuns } from "./start";

const NAMES = ["a", "b", "c", "d"];
const pdfs = new Map();
for (const name of [...NAMES, "e"]) pdfs.set(name, Buffer.from(await pdfOf(`Invoice ${name}`)));
const nameOf = (file) => [...pdfs].find(([, pdf]) => pdf.equals(file))[0];
const faultless = ({ file }) => ({ vendor: `Vendor ${nameOf(file)}`, total: 1 });

const play = { answer: faultless };
const providers = await startProviders(play);
afterAll(providers.close);
const services = useServices({
  ...providers.env,
  ANTHROPIC_API_KEY: STAND_IN_KEY,
  EXTRACTBENCH_POLL_SECONDS: "0",
  EXTRACTBENCH_SCORERS: "1",
  EXTRACTBENCH_SPARE_SCORERS: "0",
  EXTRACTBENCH_NETWORK_JOBS: "1",
  EXTRACTBENCH_RATE_FACTOR: "100",
});

const schema = {
  type: "object",
  properties: { vendor: { type: "string" }, total: { type: "number" }, note: { type: "string" } },
};
const filesOf = (names) =>
  Object.fromEntries(
    names.flatMap((name) => [
      [`documents/${name}.pdf`, pdfs.get(name)],
      [`gold/${name}.json`, JSON.stringify({ vendor: `Vendor ${name}`, total: 1, note: "GOLDEN" })],
    ]),
  );
const FILES = {
  ...filesOf(NAMES),
  "schema.json": JSON.stringify(schema),
  "guidelines/b.txt": "Read the stamp.",
};

let mine;
let systems = 0;
beforeEach(async () => {
  Object.assign(play, { answer: faultless, wait: undefined });
  providers.bought.length = 0;
  mine ??= await ownBenchmark(services, await services.user("ann"), FILES);
});

const named = (extractor, more = {}) => ({
  extractor,
  system: `System ${++systems}`,
  key: STAND_IN_KEY,
  ...more,
});

async function begin(systems, terms = {}, viewer = mine.owner) {
  const order = { benchmarks: [mine.slug], systems, maxCost: 50, ...terms };
  const { started, earlier } = await startRuns(viewer, order);
  return [...started, ...earlier];
}

async function run(systems, terms, viewer = mine.owner) {
  const ids = await begin(systems, terms, viewer);
  await finishJobs();
  return Promise.all(ids.map((id) => readRun(viewer, id)));
}

/** What has been paid for since this was last asked. */
const bought = () => providers.bought.splice(0).map(({ file }) => nameOf(file));

/** Holds every answer back until the returned function is called. */
function holdAnswers() {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  play.wait = () => held;
  return release;
}

test("a tried document is not bought again, and the run becomes a submission with a receipt", async () => {
  const asked = [named("openai:gpt-5.5"), named("reducto")];
  const terms = { instructions: "Be exact." };
  const tried = await run(asked, { ...terms, trial: "b" });
  const trial = await readTrial(await listRuns(mine.owner, [await mine.find()]));
  expect(trial.rows[0]).toEqual({
    path: "vendor",
    values: ["Vendor b", "Vendor b"],
    differs: false,
  });
  for (const { request } of providers.bought)
    expect(request).toContain("Be exact.\\n\\nRead the stamp.");

  const runs = await run(asked, terms);
  expect(runs.map(({ id, state }) => [id, state])).toEqual(tried.map(({ id }) => [id, "done"]));
  expect(JSON.stringify(providers.bought.map(({ request }) => request))).not.toContain("GOLDEN");
  expect(bought().sort()).toEqual([...NAMES, ...NAMES].sort());
  expect((await mine.scores())[asked[1].system]).toBeCloseTo(0.8);
  const receipt = await readReceipt(mine.owner, runs[1].id);
  expect(receipt).toMatchObject({ extractor: "reducto:standard", documents: 4, failed: 0 });
  expect(receipt.starts.at(-1).instructions).toBe("Be exact.");
  expect(receipt.costUsd).toBeCloseTo(runs[1].spentUsd);
  expect(await db().runOrder.count({ where: { secrets: { not: null } } })).toBe(0);

  expect(await begin(asked, terms)).toEqual(runs.map(({ id }) => id));
});

test("one cap holds for all the systems, and counts the trial", async () => {
  const asked = [1, 2].map(() => named("mistral-ocr", { pagePrice: 1 }));
  await run(asked, { maxCost: 5.5, trial: true });
  const runs = await run(asked, { maxCost: 5.5 });
  expect(bought()).toHaveLength(5);
  expect(runs[0].spentUsd + runs[1].spentUsd).toBe(5);
  expect(runs.map(({ note }) => note).join()).toContain("stopped at the cap of $5.50");

  await run(asked, { maxCost: 3 });
  expect(bought()).toHaveLength(3);
});

test("failures are sent again only when that is asked for", async () => {
  play.answer = (reading) => (nameOf(reading.file) === "c" ? "Blurred." : faultless(reading));
  const system = named("google:gemini-3.5-flash");
  const [first] = await run([system]);
  expect(first.failures).toEqual([expect.stringMatching(/^c: rejected: Blurred/)]);
  expect(await begin([system])).toEqual([first.id]);

  bought();
  play.answer = faultless;
  const [second] = await run([{ ...system, retryFailed: true }]);
  expect(bought()).toEqual(["c"]);
  expect(second).toMatchObject({ state: "done", done: 4, failed: 0 });
  expect((await readReceipt(mine.owner, first.id)).failed).toBe(1);
});

test("a cancelled run keeps the answer that was on its way, and held no scoring place", async () => {
  const release = holdAnswers();
  const [id] = await begin([named("openai:gpt-5.5")]);
  await until("a request is under way", async () => providers.bought.length > 0);
  await services.submit(mine.owner, mine.slug, { system: "Dropped" }, '{"id":"a","output":{}}');
  await cancelRun(mine.owner, id);
  release();
  await finishJobs();
  expect(await readRun(mine.owner, id)).toMatchObject({ state: "stopped", done: 1 });
  expect(bought()).toHaveLength(1);

  await scoreAsItIs(mine.owner, id);
  expect((await readReceipt(mine.owner, id)).shortfall).toContain("3 documents left");
  await finishJobs();
});

test("a run gives way to another account's, and then goes on without buying twice", async () => {
  const theirs = await ownBenchmark(services, await services.user("bob"), FILES);
  const release = holdAnswers();
  const [first] = await begin([named("openai:gpt-5.5")]);
  await until("a request is under way", async () => providers.bought.length > 0);
  await begin([named("google:gemini-3.5-flash")], { benchmarks: [theirs.slug] }, theirs.owner);
  // The first run's turn is over, and the second's is not cut short.
  vi.stubEnv("EXTRACTBENCH_TURN_SECONDS", "0");
  await localWorker.run("none");
  vi.unstubAllEnvs();
  release();
  await finishJobs();
  const order = providers.bought.map(({ provider }) => provider);
  expect(order.slice(0, 2)).toEqual(["openai", "google"]);
  expect(order).toHaveLength(8);
  expect((await readRun(mine.owner, first)).state).toBe("done");
});

test("a job that loses its order keeps its paid answers, and its successor uses all the cap", async () => {
  play.isSlow = true;
  const [first] = await begin([named("reducto")], { maxCost: 0.25 });
  await until("four jobs are paid for", async () => providers.bought.length === 4);
  // This run comes first, and finds the cap taken up by what is set aside for those jobs.
  const [second] = await begin([named("reducto", { pagePrice: 0.04 })]);
  const { orderId, setupKey } = await db().paidRun.findUnique({ where: { id: first } });
  const data = { orderId, setupKey, createdAt: new Date(0) };
  await db().paidRun.update({ where: { id: second }, data });
  await db().runOrder.update({ where: { id: orderId }, data: { holder: "another" } });
  play.isSlow = false;
  await finishJobs();
  for (const id of [first, second])
    expect(await readRun(mine.owner, id)).toMatchObject({ done: 4, failed: 0, note: null });
  expect(bought()).toHaveLength(8);
});

/** Deletes something while a service works on every document. Gives the uploads that it then has. */
async function leftAfter(remove, name, termsOf = async () => ({})) {
  const own = await ownBenchmark(services, await services.user(name), FILES);
  const terms = { benchmarks: [own.slug], ...(await termsOf(own)) };
  const { files, removed } = providers.services.reducto;
  play.isSlow = true;
  const [id] = await begin([named("reducto")], terms, await services.viewerOf(name));
  await until("four jobs are paid for", async () => providers.bought.length === 4);
  await remove({ ...own, id, team: terms.team });
  play.isSlow = false;
  await finishJobs();
  expect(await db().runOrder.count({ where: { secrets: { not: null } } })).toBe(0);
  return [...files.keys()].filter((file) => !removed.includes(file));
}

test("deleting a benchmark, an account or a team during a run leaves nothing at the service", async () => {
  const benchmark = ({ owner, slug }) => deleteBenchmark(owner, slug, { confirm: slug });
  expect(await leftAfter(benchmark, "bea")).toEqual([]);
  bought();
  const account = ({ owner }) => deleteAccount(owner, { email: owner.account.email });
  expect(await leftAfter(account, "ada")).toEqual([]);
  bought();
  const team = async ({ team }) =>
    deleteTeam(await services.viewerOf("tom"), team, { confirm: "Crew" });
  const asTeam = async ({ owner }) => ({ team: await createTeam(owner, { name: "Crew" }) });
  expect(await leftAfter(team, "tom", asTeam)).toEqual([]);
});

test("an answer that comes after its document was removed is not kept", async () => {
  let runId;
  async function remove({ owner, slug, id }) {
    runId = id;
    const change = await planned(owner, removeDocuments(owner, slug, ["b"]));
    await acceptChange(owner, change.id, change.stamp);
    await planned(owner, change.id);
  }
  expect(await leftAfter(remove, "rob")).toEqual([]);
  const kept = await db().paidAnswer.findMany({ where: { runId }, orderBy: { document: "asc" } });
  expect(kept.map(({ document }) => document)).toEqual(["a", "c", "d"]);
});

test("a wrong key stops the run at the first document, and is not repeated back", async () => {
  const before = providers.models.requests.length;
  const [stopped] = await run([named("openai:gpt-5.5", { key: "a-wrong-key-123" })]);
  expect(providers.models.requests).toHaveLength(before + 1);
  expect(stopped).toMatchObject({ state: "stopped", spentUsd: 0 });
  expect(stopped.note).toMatch(/refuses the key: Incorrect API key: Bearer \[key\]/);
});

test("a saved key is its owner's alone, and the site's own is for admins", async () => {
  await run([named("mistral-ocr", { saveKey: true })], { trial: true });
  expect(await listSavedKeys(mine.owner)).toMatchObject([{ name: "Mistral", ending: "6789" }]);
  expect((await run([named("mistral-ocr", { key: "" })], { trial: true }))[0].done).toBe(1);

  const folder = writeFiles(services.scratch(), FILES);
  for (const slug of ["one", "two"]) await services.importFolder(folder, { slug });
  const terms = { benchmarks: ["one", "two"], publish: true };
  const stranger = await services.user("sam");
  for (const extractor of ["mistral-ocr", "anthropic:claude-sonnet-4-6"])
    await expect(begin([named(extractor, { key: "" })], terms, stranger)).rejects.toThrow(
      /Give your key/,
    );

  const admin = await services.user("root", true);
  const sites = [named("anthropic:claude-sonnet-4-6", { key: "" })];
  await expect(begin(sites, {}, admin)).rejects.toThrow(/Only this benchmark's maintainers/);
  const runs = await run(sites, terms, admin);
  expect(runs.map(({ benchmark }) => benchmark.slug)).toEqual(["one", "two"]);
  expect((await readReceipt({ account: null, address: "" }, runs[1].id)).documents).toBe(4);
});

test("a sealed key opens only where it was put", () => {
  const sealed = seal("a key", "here");
  expect([unseal(sealed, "here"), unseal(sealed, "there")]).toEqual(["a key", undefined]);
});

test("a benchmark's instructions come back with each download", async () => {
  for (const file of ["inputs.zip", "sidecars.zip"]) {
    const path = `${services.scratch()}.zip`;
    writeFileSync(path, await buffer(await download(mine.owner, mine.slug, file)));
    const instructed = await withBenchmark(path, async ({ entries }) =>
      entries.map(({ id, instructions }) => [id, instructions?.size]),
    );
    expect(instructed).toEqual(NAMES.map((name) => [name, name === "b" ? 15 : undefined]));
  }
});

test("only documents that were added, or whose instructions changed, are sent later", async () => {
  const system = named("extend");
  await run([system]);
  bought();
  const files = { ...filesOf(["d", "e"]), "guidelines/d.txt": "Mind the total." };
  await addFiles(mine.owner, mine.slug, {}, await mine.filesOf(files), { automatic: true });
  await finishJobs();
  const [quote] = await quoteRuns(mine.owner, mine.slug, [{ ...system, instructions: "" }]);
  expect(quote).toMatchObject({ waiting: 2, answered: 3, likelyUsd: 0.125 });
  expect((await run([system]))[0]).toMatchObject({ state: "done", done: 5 });
  expect(bought().sort()).toEqual(["d", "e"]);
});
