import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { deleteBenchmark, setVisibility } from "../benchmarks/manage";
import { storedBytes } from "../benchmarks/storage";
import { scoreFiles } from "../evaluate/score-files";
import { withBenchmark } from "../formats/benchmark/read";
import { listPath } from "../formats/disk/files";
import { lines } from "../formats/test-files";
import { db } from "../store/client";
import { boardOf, finishJobs, useServices } from "../testing/services";
import { writeFiles } from "../testing/write-files";
import { admitFiles } from "./admit";
import { findBenchmark } from "../accounts/access";
import { exportEverything } from "../leaderboard/views/export-everything";
import { answerTo, applied, planned, questionsIn } from "../testing/changes";
import { sampleResult } from "../benchmarks/open-questions";
import { readQueue } from "../truth/queue";
import { readValues } from "../truth/values";
import { checkFiles } from "./check-files";
import { discardChange, replanChange } from "./propose";
import { readChange } from "./read";
import {
  addFiles,
  changeRules,
  compareSystems,
  correctValues,
  createBenchmark,
  removeDocuments,
  takeDecisions,
} from "./requests";

const services = useServices();

const text = { type: "string" };
const SCHEMA = {
  type: "object",
  required: ["name"],
  properties: {
    name: text,
    total: { type: "number" },
    lines: { type: "array", items: { type: "object", properties: { item: text, code: text } } },
  },
};
const PAGES = { "a.html": "<p>One</p>", "b.html": "<p>Two</p>" };
const SHEET = "file,name,total\na.html,Di Park,3689.98\nb.html,Acme Ltd,10\n";
const row = (item) => ({ item, code: `${item}-code` });

let ann, admin;
beforeAll(async () => {
  ann = await services.user("ann");
  admin = await services.user("admin", true);
});

const filesOf = (files) => listPath(writeFiles(services.scratch(), files));

const plannedFrom = async (files) =>
  planned(ann, (await createBenchmark(ann, { name: "Mine" }, await filesOf(files))).id);

async function newBenchmark(files, outputs = {}) {
  const { slug } = await createBenchmark(ann, { name: "Mine" }, await filesOf(files), {
    automatic: true,
  });
  await finishJobs();
  ann = await services.viewerOf("ann");
  const add = async (system, answers, details) => {
    const records = Object.entries(answers).map(([id, output]) => ({ id, output }));
    await services.submit(ann, slug, { system, ...details }, lines(...records));
    await finishJobs();
  };
  for (const [system, answers] of Object.entries(outputs)) await add(system, answers);
  const state = () => readQueue(ann, slug);
  async function scores(figure = "valueF1") {
    await finishJobs();
    const { shown } = await boardOf(slug, {}, ann);
    return Object.fromEntries(shown.map((entry) => [entry.system, entry[figure]]));
  }
  /** Decides the question on a path for a system's side. */
  async function side(path, system) {
    const question = (await questionsIn(ann, slug, "open")).find((each) => each.path === path);
    const choice = question.choices.findIndex(({ systems }) => systems.includes(system));
    await answerTo(ann, slug, question, { choice });
  }
  return { slug, add, state, scores, side };
}

describe("with a sheet and no schema", () => {
  const OUTPUTS = {
    Shouty: { a: { name: "DI PARK", total: "3689.98" }, b: { name: "ACME LTD", total: 10 } },
    Sloppy: { a: { name: "Di Park", total: 3690 }, b: { name: "Acme Ltd", total: 10 } },
  };
  let own;
  beforeAll(async () => {
    own = await newBenchmark({ ...PAGES, "gold.csv": SHEET }, OUTPUTS);
  });

  test("the check says what was understood, and stores nothing", async () => {
    const before = await storedBytes(ann.account.id);
    const files = await filesOf({ ...PAGES, "c.html": "3", "gold.csv": SHEET, "notes.txt": "Hi" });
    expect(await checkFiles(await admitFiles(ann, undefined), files)).toMatchObject({
      documents: 3,
      schemaFile: "gold.csv",
      fields: [
        { field: "name", kind: "text" },
        { field: "total", kind: "number" },
      ],
      withoutTruth: { names: ["c"] },
      passedOver: { names: ["notes.txt"] },
    });
    expect(await storedBytes(ann.account.id)).toBe(before);
  });

  test("a plan names empty cells and documents without a readable file, which can be left out", async () => {
    const sheet = "file,name,total\na.html,,1\nb.html,Acme Ltd,10\nz.html,Stray,3\n";
    const unreadable = { "damaged.pdf": "%PDF-1.7 and no more", "empty.png": "" };
    const { id, preview } = await plannedFrom({ ...PAGES, ...unreadable, "gold.csv": sheet });
    expect(preview.files).toMatchObject({
      documents: 5,
      withoutFile: { names: ["damaged", "empty", "z"] },
      emptyCells: [{ field: "name", documents: 1 }],
    });
    await replanChange(ann, id, { needsFile: true });
    expect((await planned(ann, id)).preview.files.added.names).toEqual(["a", "b"]);
    await discardChange(ann, id);
  });

  test("a plan outlives one of other files, and its maker sees at once that it was applied", async () => {
    const first = await plannedFrom({ ...PAGES, "gold.csv": SHEET });
    const other = await plannedFrom({ "c.html": "3", "schema.json": SCHEMA });
    const mended = await plannedFrom({ "c.html": "4", "schema.json": SCHEMA });
    await expect(readChange(ann, other.id)).rejects.toThrow("replaced by a later one");
    await discardChange(ann, mended.id);
    await applied(ann, first.id, { name: "First" });
    const { slug } = await readChange(ann, first.id);
    await deleteBenchmark(await services.viewerOf("ann"), slug, { confirm: slug });
  });

  test("a perfect run is ranked at once, whatever its case or quotes, at the typed price", async () => {
    await own.add("Shouty", OUTPUTS.Shouty, { pagePrice: 0.02 });
    expect(await own.scores()).toEqual({ Shouty: 1, Sloppy: 0.75 });
    expect(await own.scores("costPerPage")).toEqual({ Shouty: 0.02, Sloppy: null });
  });

  test("new rules give what their preview said, and reach documents that are added later", async () => {
    const rules = [
      { field: "name", kind: "text", match: "exact", critical: true },
      { field: "total", kind: "number", match: "tolerance", tolerance: 0.05, critical: false },
    ];
    const preview = await applied(ann, changeRules(ann, own.slug, { rules }));
    expect(preview.examples).toContainEqual(
      expect.objectContaining({ given: '"DI PARK"', becomes: "wrong" }),
    );
    expect(preview.ranking).toEqual([
      { system: "Sloppy", rank: 1, score: 1, criticalF1: 1, was: { rank: 2, score: 0.75 } },
      { system: "Shouty", rank: 2, score: 0.5, criticalF1: 0, was: { rank: 1, score: 1 } },
    ]);
    expect(await own.scores()).toEqual({ Sloppy: 1, Shouty: 0.5 });
    expect(await own.scores("criticalF1")).toEqual({ Sloppy: 1, Shouty: 0 });

    const more = { "schema.json": SCHEMA, "c.html": "3", "gold/c.json": { name: "Cee" } };
    await applied(ann, addFiles(ann, own.slug, {}, await filesOf(more)));
    await own.add("Shouty", { ...OUTPUTS.Shouty, c: { name: "CEE" } });
    expect((await own.scores()).Shouty).toBeCloseTo(1 / 3, 12);
    await applied(ann, removeDocuments(ann, own.slug, ["c"]));
    expect(await own.scores()).toEqual({ Sloppy: 1, Shouty: 0.5 });
    expect(await db().document.count({ where: { name: "c", fileKey: { not: null } } })).toBe(0);
  });

  test("its export scores to the same figures", async () => {
    const zip = `${services.scratch()}.zip`;
    await pipeline(await exportEverything(ann, own.slug), createWriteStream(zip));
    const records = Object.entries(OUTPUTS.Shouty).map(([id, output]) => ({ id, output }));
    const files = await filesOf({ "run.jsonl": lines(...records) });
    const { summary } = await withBenchmark(zip, (benchmark) => scoreFiles(benchmark, files));
    expect(summary).toMatchObject({ valueF1: 0.5, criticalF1: 0 });
  });

  test("a colleague's outputs take the place of those under the same name", async () => {
    await services.submit(admin, own.slug, { system: "sloppy" }, lines({ id: "a", output: {} }));
    expect(await own.scores()).toEqual({ Shouty: 0.5, sloppy: 0 });
  });

  test("it cannot be opened, and deleting it leaves no stored byte", async () => {
    await expect(setVisibility(ann, own.slug, { visibility: "public" })).rejects.toThrow(
      /stays private/,
    );
    await deleteBenchmark(ann, own.slug, { confirm: own.slug });
    expect([await db().chunk.count(), await db().system.count()]).toEqual([0, 0]);
  });
});

describe("with no ground truth", () => {
  const OUTPUTS = {
    Ay: {
      a: { name: "Acme", total: 1, lines: [row("x"), row("ghost")] },
      b: { name: "Bee", total: 2 },
    },
    Zed: { a: { name: "Acme", total: 7, lines: [row("x")] }, b: { total: 2 } },
  };
  let own;
  beforeAll(async () => {
    own = await newBenchmark({ ...PAGES, "Invoice.json": SCHEMA }, OUTPUTS);
    await compareSystems(ann, own.slug, { drafts: true });
    await finishJobs();
  });

  async function rangeOf(name) {
    const { systems } = (await own.state()).state.outlook;
    return systems.find(({ system }) => system === name).range;
  }

  test("two systems of one account draft it, and what only one of them gives stands", async () => {
    expect(await own.scores()).toEqual({ Ay: 1, Zed: (0.8 + 2 / 3) / 2 });
    const { outlook } = (await own.state()).state;
    const questions = await questionsIn(ann, own.slug, "open");
    expect(outlook).toMatchObject({ open: 3, verdict: "open" });
    expect(questions.map(({ path }) => path).sort()).toEqual(["lines[1]", "name", "total"]);
  });

  test("the estimate follows each decision, and the updated scores equal it", async () => {
    await own.side("name", "Zed");
    expect(await own.state()).toMatchObject({
      state: { unapplied: 1, outlook: { open: 2 } },
    });
    await own.side("lines[1]", "Zed");
    await own.side("total", "Zed");
    const estimate = (await own.state()).state.outlook.systems.map(({ system, score }) => [
      system,
      expect.closeTo(score, 9),
    ]);
    await applied(ann, takeDecisions(ann, own.slug));
    expect(await own.scores()).toEqual({ Zed: 1, Ay: (0.6 + 2 / 3) / 2 });
    expect(Object.entries(await own.scores())).toEqual(estimate);
  });

  test("a later system raises its own disagreements, and none that was settled", async () => {
    await own.add("Late", { ...OUTPUTS.Ay, b: { name: "Bee", total: 9 } });
    const state = await own.state();
    expect(state.questions.map(({ document, path }) => [document, path])).toEqual([["b", "total"]]);
    expect(await rangeOf("Zed")).toEqual([0.5, 1]);
  });

  test("a checked sample and typed values reach the scores", async () => {
    const samples = await questionsIn(ann, own.slug, "sample");
    expect(samples.map(({ path }) => path).sort()).toEqual([
      "lines[0].code",
      "lines[0].item",
      "name",
    ]);
    const question = samples.find(({ path }) => path === "name");
    await answerTo(ann, own.slug, question, { text: "Other" });
    await applied(ann, takeDecisions(ann, own.slug));
    expect((await rangeOf("Zed"))[1]).toBe((0.75 + 1) / 2);
    expect(await sampleResult((await findBenchmark(ann, own.slug)).id)).toEqual({
      checked: 1,
      wrong: 1,
    });

    const { document } = await readValues(ann, own.slug, { id: "b", search: "", offset: 0 });
    const values = [
      { segments: ["total"], text: "9" },
      { segments: ["lines", 0, "item"], text: "0042" },
    ];
    const correction = { document: "b", contentKey: document.contentKey, values, removed: [] };
    await applied(ann, correctValues(ann, own.slug, [correction]));
    expect((await own.scores()).Zed).toBe(0.75 / 2);
    expect((await own.state()).state.outlook).toBeUndefined();
    const { rows } = await readValues(ann, own.slug, { id: "b", search: "0042", offset: 0 });
    expect(rows).toMatchObject([{ path: "lines[0].item", text: "0042" }]);
  });
});

test.each([
  [{ ...PAGES, "model.py": "class Invoice: pass" }, /no schema.*model_json_schema/],
  [
    { ...PAGES, "schema.json": { properties: { a: { $ref: "https://example.com/a.json" } } } },
    /Only local pointers/,
  ],
])("files that cannot be read leave no benchmark behind: %#", async (files, message) => {
  const { id, slug } = await createBenchmark(ann, { name: "Bad" }, await filesOf(files), {
    automatic: true,
  });
  await finishJobs();
  expect((await db().job.findUnique({ where: { id } })).error).toMatch(message);
  expect(await db().benchmark.count({ where: { slug } })).toBe(0);
});

test("an account has limits on benchmarks and bytes, and the site can turn it all off", async () => {
  const { slug } = await newBenchmark({ ...PAGES, "schema.json": SCHEMA });
  vi.stubEnv("EXTRACTBENCH_OWN_MB", "1");
  await expect(admitFiles(ann, slug, 1 << 20)).rejects.toMatchObject({ code: "too_large" });
  vi.stubEnv("EXTRACTBENCH_OWN_BENCHMARKS", "1");
  await expect(admitFiles(ann, undefined)).rejects.toThrow(/may have 1 benchmark/);
  vi.stubEnv("EXTRACTBENCH_OWN_BENCHMARKS", "0");
  await expect(admitFiles(ann, slug)).rejects.toMatchObject({ code: "forbidden" });
  vi.unstubAllEnvs();
});
