import { beforeAll, expect, test } from "vitest";
import { findBenchmark } from "../../accounts/access";
import { takeDecisions } from "../../changes/requests";
import { writeCombined } from "../../formats/predictions/combined";
import { lines } from "../../formats/test-files";
import { readSubmission } from "../../leaderboard/runs/submission";
import { changeSubmission } from "../../submissions/change";
import { listOutputs } from "../../submissions/outputs";
import { answerTo, applied, questionsIn } from "../../testing/changes";
import { ownBenchmark } from "../../testing/own-benchmark";
import { ANONYMOUS, boardOf, finishJobs, useServices } from "../../testing/services";
import { writeFiles } from "../../testing/write-files";
import { voicesOf } from "../../truth/voices";
import { readChoice } from "../choice";
import { choiceQuerySchema } from "../query";
import { reasonsOf } from "../reasons";
import { recommendedOf, sentenceOf } from "../words";
import { combineRuns } from "./make";
import { togetherText } from "./words";

const services = useServices();
const { user, importFolder, scratch, submit } = services;

const KEYS = [..."abcdefghij"];
const IDS = Array.from({ length: 20 }, (_, at) => `d${10 + at}`);
const byKey = (valueOf) => Object.fromEntries(KEYS.map((key, at) => [key, valueOf(at)]));
const SCHEMA = { type: "object", properties: byKey(() => ({ type: "number" })) };
const goldOf = (ids) => Object.fromEntries(ids.map((id) => [`gold/${id}.json`, byKey(() => 1)]));

/** Each system gets one value in ten wrong, and no two the same one. */
const outputOf = (system) => byKey((at) => (at === 2 * system + 1 ? 2 : 1));
const runOf = (system) =>
  lines(...IDS.map((id) => ({ id, output: outputOf(system), cost_usd: 0.01, pages: 1 })));

const choose = (viewer, slug, query = {}) =>
  readChoice(viewer, slug, choiceQuerySchema.parse({ pagesPerDocument: 1, ...query }));

async function combine(viewer, ids) {
  const { id } = await combineRuns(viewer, ids);
  await finishJobs();
  return readSubmission(viewer, id, { tag: [] });
}

let ann, bob, folder;
const ids = [];

beforeAll(async () => {
  ann = await user("ann");
  bob = await user("bob");
  folder = writeFiles(scratch(), { "schema.json": SCHEMA, ...goldOf(IDS) });
  await importFolder(folder, { slug: "open", screened: false });
  for (const [at, system] of ["A", "B", "C"].entries())
    ids.push(await submit(ann, "open", { system, publish: true }, runOf(at)));
});

test("the advice tries combinations in a job, and recommends one only when it costs less", async () => {
  const first = await choose(ANONYMOUS, "open", { errorCost: 1 });
  expect([first.together.state, first.best.combines]).toEqual(["trying", undefined]);
  await finishJobs();

  const choice = await choose(ANONYMOUS, "open", { errorCost: 1 });
  expect(choice.best).toMatchObject({ combines: ids, mistakes: 0, total: expect.closeTo(300, 6) });
  expect(choice.alone.total).toBeCloseTo(5600, 6);
  expect(togetherText(choice)).toContain("The best of 4 combinations is A + B + C.");
  // Each of a pair is wrong once in ten values, and the other then differs.
  expect(choice.together.surest.plan).toMatchObject({
    valueShare: expect.closeTo(0.8, 9),
    accuracy: 1,
  });
  const cheapErrors = await choose(ANONYMOUS, "open", { errorCost: 0.01 });
  expect(cheapErrors.best.combines).toBeUndefined();

  const byHand = await choose(ANONYMOUS, "open", { errorCost: 1, minutes: 0.1, wage: 6 });
  expect(recommendedOf(byHand)).toBeUndefined();
  expect(sentenceOf(byHand)).toMatch(/^Keep doing it by hand.*By hand it costs \$100 a month/);
});

test("a combination is a private run with the summed cost, and stays out of rankings and drafts", async () => {
  await changeSubmission(ann, ids[1], { pagePrice: 0.05 });
  const { submission, summary } = await combine(bob, ids.slice(0, 2));
  const { id } = submission;
  expect(submission).toMatchObject({ system: "A + B", combines: ids.slice(0, 2) });
  expect(summary).toMatchObject({
    valueF1: expect.closeTo(0.9, 9),
    costPerPage: expect.closeTo(0.06, 9),
    confidence: { coverage: 1 },
  });
  expect((await combineRuns(bob, ids.slice(0, 2))).id).toBe(id);

  for (const change of [{ published: true }, { sharesAnswers: true }, { repeatGroup: "x" }])
    await expect(changeSubmission(bob, id, change)).rejects.toThrow("stays private");
  await expect(combineRuns(bob, [id, ids[2]])).rejects.toThrow("vote twice");
  expect((await boardOf("open", {}, bob)).shown).toHaveLength(3);
  const voices = await voicesOf(await findBenchmark(bob, "open"));
  expect(voices.map((voice) => voice.id)).not.toContain(id);

  const isOffered = async (viewer) =>
    (await choose(viewer, "open")).options.some(({ entry }) => entry.submissionId === id);
  expect([await isOffered(bob), await isOffered(ann)]).toEqual([true, false]);
});

test("a file of votes is still a combination when it is uploaded", async () => {
  const prediction = { id: IDS[0], answer: { output: outputOf(0) }, costUsd: null };
  const file = writeCombined(prediction, SCHEMA, 2);
  const id = await submit(
    bob,
    "open",
    { system: "Mine", publish: true, sharesAnswers: true },
    file,
  );
  expect((await readSubmission(bob, id, { tag: [] })).submission).toMatchObject({
    combines: ["", ""],
    visibility: "private",
    sharesAnswers: false,
  });
});

test("another's private run and a hidden board cannot be combined", async () => {
  const secret = await submit(ann, "open", { system: "Secret" }, runOf(4));
  await expect(combineRuns(bob, [ids[0], secret])).rejects.toThrow("no such submission");

  await importFolder(folder, { slug: "hidden", hidden: true, screened: false });
  const own = [];
  for (const at of [0, 1])
    own.push(await submit(ann, "hidden", { system: `S${at}`, publish: true }, runOf(at)));
  await expect(combineRuns(ann, own)).rejects.toThrow("no such page");
  expect((await choose(ann, "hidden")).together.state).toBe("none");
});

test("no combination is judged on a draft that the systems made and nobody has checked", async () => {
  const documents = Object.fromEntries(IDS.map((id) => [`${id}.txt`, id]));
  const files = { "schema.json": SCHEMA, ...documents, ...goldOf(IDS.slice(1)) };
  const answersOf = (system) => Object.fromEntries(IDS.map((id) => [id, outputOf(system)]));
  const outputs = { Ay: answersOf(0), Bee: answersOf(1), Cee: answersOf(2) };
  const own = await ownBenchmark(services, ann, files, outputs);
  const runs = (await boardOf(own.slug, {}, own.owner)).shown.map(({ id }) => id);
  const { submission, summary } = await combine(own.owner, runs);
  expect([summary.valueF1, submission.onBoard]).toEqual([1, false]);
  expect((await listOutputs(own.owner, own.slug)).outputs).toHaveLength(3);

  await own.draft();
  const later = await readSubmission(own.owner, submission.id, { tag: [] });
  expect([later.summary, later.error]).toEqual([null, expect.stringContaining("its own work")]);
  await expect(combineRuns(own.owner, runs.slice(1))).rejects.toThrow("its own work");
  const { options } = await choose(own.owner, own.slug);
  expect(options.filter(({ combines }) => combines)).toEqual([]);
});

test("on a draft, nothing passes until the sample is checked, and then its mistakes count", async () => {
  const documents = Object.fromEntries(IDS.map((id) => [`${id}.txt`, id]));
  // All three are wrong in field a, and only the first of them anywhere else.
  const agreed = byKey((at) => (at ? 1 : 2));
  const answers = Object.fromEntries(IDS.map((id) => [id, agreed]));
  const outputs = { Ay: { ...answers, d10: { ...agreed, b: 3 } }, Bee: answers, Cee: answers };
  const own = await ownBenchmark(services, bob, { "schema.json": SCHEMA, ...documents }, outputs);
  const { owner, slug } = own;
  await own.draft();
  const answerAll = async (queue) => {
    for (const question of await questionsIn(owner, slug, queue)) {
      const choice = question.choices.findIndex(({ stands }) => stands);
      await answerTo(owner, slug, question, question.path === "a" ? { text: "1" } : { choice });
    }
  };
  await answerAll("open");
  const before = await choose(owner, slug, { target: 0.5 });
  expect(before.options.map(({ plan }) => plan.outcome)).toEqual(Array(3).fill("sample unchecked"));
  expect(reasonsOf(before)[0]).toContain("30 more");

  await answerAll("sample");
  await applied(owner, takeDecisions(owner, slug));
  await choose(owner, slug);
  await finishJobs();
  const { options, agreed: sample } = await choose(owner, slug, { target: 0.5 });
  expect([sample.checked, sample.wrong > 0]).toEqual([30, true]);
  expect(options.some(({ combines }) => combines)).toBe(true);
  for (const { plan } of options) {
    expect(plan.accuracy).toBeLessThan(1 - sample.wrong / 31);
    expect([plan.interval[0] < 0.9, plan.interval[1] > 0.9]).toEqual([true, true]);
  }
});
