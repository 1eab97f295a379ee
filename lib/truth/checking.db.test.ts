import { beforeAll, expect, test, vi } from "vitest";
import { readChoice } from "../advice/choice";
import { choiceQuerySchema } from "../advice/query";
import { readFields } from "../changes/fields";
import { addFiles, changeFields, takeDecisions } from "../changes/requests";
import { readSubmission } from "../leaderboard/runs/submission";
import { answerTo, applied } from "../testing/changes";
import { ownBenchmark } from "../testing/own-benchmark";
import { boardOf, useServices } from "../testing/services";
import { decideAll, skipQuestion } from "./decide";
import { checkStatusOf } from "./status";

const services = useServices();
let ann;
beforeAll(async () => void (ann = await services.user("ann")));

const IDS = ["a", "b", "c", "d"];
const KEYS = Array.from({ length: 50 }, (_, at) => `field${at}`);
const SCHEMA = {
  type: "object",
  properties: Object.fromEntries(
    KEYS.map((key) => [key, { type: "string", description: `About ${key}` }]),
  ),
};

/** Right everywhere but where `slip` gives another value. */
const outputs = (slip = () => undefined) =>
  Object.fromEntries(
    IDS.map((id) => [
      id,
      Object.fromEntries(KEYS.map((key, at) => [key, slip(at, id) ?? `${id}${1000 + at}`])),
    ]),
  );

async function drafted(systems) {
  vi.stubEnv("EXTRACTBENCH_OWN_BENCHMARKS", "100");
  const pages = Object.fromEntries(IDS.map((id) => [`${id}.txt`, "A page"]));
  const own = await ownBenchmark(services, ann, { "schema.json": SCHEMA, ...pages }, systems);
  await own.draft();
  const next = async () => (await own.queue()).questions[0];
  const sideWith = (system, question) =>
    answerTo(own.owner, own.slug, question, {
      choice: question.choices.findIndex(({ systems }) => systems.includes(system)),
    });
  return { ...own, next, sideWith };
}

test("a few answers overturn a wrong draft, and every page then agrees with the verdict", async () => {
  const shared = (at, id) => (at < 30 ? `wrong ${id} ${at}` : undefined);
  const own = await drafted({
    Lone: outputs(),
    Pair: outputs(shared),
    Twin: outputs((at, id) => (at === 49 ? "worse" : shared(at, id))),
  });
  expect(Object.keys(await own.scores())).toEqual(["Pair", "Twin", "Lone"]);

  const first = await own.next();
  expect(first).toMatchObject({ isDrawn: true, description: `About ${first.path}` });
  expect((await own.next()).key).toBe(first.key);
  let queue;
  while ((queue = await own.queue()).state.outlook.verdict === "open")
    await own.sideWith("Lone", queue.questions[0]);
  const { outlook } = queue.state;
  expect(outlook.text).toBe("Lone is the most accurate on these documents.");
  expect(outlook.open).toBeGreaterThan(62);

  async function expectAgreement() {
    const { shown } = await boardOf(own.slug, {}, own.owner);
    const { systems } = (await own.queue()).state.outlook;
    expect(shown.map(({ system, valueF1 }) => [system, valueF1])).toEqual(
      systems.map(({ system, score }) => [system, expect.closeTo(score, 9)]),
    );
    expect(shown[0]).toMatchObject({ system: "Lone", rank: 1 });
    const { summary } = await readSubmission(own.owner, shown[0].id, { tag: [] });
    expect(summary.valueF1).toBeCloseTo(systems[0].score, 9);
    const choice = await readChoice(own.owner, own.slug, choiceQuerySchema.parse({}));
    expect(choice.unsettled).toBeUndefined();
    expect(await checkStatusOf(await own.find())).toMatchObject({ isDone: true });
  }
  await expectAgreement();
  await applied(own.owner, takeDecisions(own.owner, own.slug));
  await expectAgreement();

  // A field that is only renamed is scored as before, so the verdict stands.
  const { set, rows } = await readFields(own.owner, own.slug, "");
  const renamed = rows.map(({ id, parent, key, type, description }) => {
    const name = key.replace(/^field1/, "bank1");
    return { id, parent, name, key: name, type, description };
  });
  await applied(own.owner, changeFields(own.owner, own.slug, { set: set.id, rows: renamed }));
  await expectAgreement();

  // The draws say nothing of a document that they were not drawn from.
  await applied(own.owner, addFiles(own.owner, own.slug, {}, await own.filesOf({ "e.txt": "E" })));
  for (const system of ["Lone", "Pair"]) await own.send(system, { e: { field0: system } });
  expect(await own.queue()).toMatchObject({ answered: 0, state: { outlook: { verdict: "open" } } });
}, 240_000);

test("a question can be skipped, and an answer can settle a habit and be undone", async () => {
  const own = await drafted({
    Plain: outputs(),
    Wordy: outputs((at, id) => (at > 1 ? undefined : `Unit ${id}${1000 + at}`)),
  });
  const skipped = await own.next();
  await skipQuestion(own.owner, own.slug, skipped);
  const second = await own.next();
  expect([second.document, second.key]).not.toEqual([skipped.document, skipped.key]);

  await own.sideWith("Plain", second);
  expect(await own.queue()).toMatchObject({ answered: 1, skipped: [{ key: skipped.key }] });
  await answerTo(own.owner, own.slug, second);
  expect(await own.queue()).toMatchObject({
    answered: 0,
    questions: expect.arrayContaining([
      expect.objectContaining({ key: second.key, isDrawn: true }),
    ]),
  });

  const question = await own.next();
  expect(question.habit).toEqual([expect.stringContaining("Unit ")]);
  const choice = question.choices.findIndex(({ systems }) => systems.includes("Plain"));
  const decisions = [question, ...question.elsewhere].map(({ document, key, stamp }) => ({
    document,
    keys: [key],
    stamp,
    answer: { choice },
  }));
  const saved = [];
  await decideAll(own.owner, own.slug, decisions, (each) => saved.push(each));
  expect((await own.queue()).state.outlook).toMatchObject({ open: 4 });
  expect((await own.scores()).Wordy).toBeLessThan(0.98 + 1e-9);

  await decideAll(own.owner, own.slug, saved, () => {});
  expect((await own.queue()).state.outlook).toMatchObject({ open: 8, verdict: "open" });
});

test("leaders that cannot be a point apart are level, and share first place", async () => {
  const own = await drafted({
    One: outputs(),
    Two: outputs((at, id) => (at || id !== "a" ? undefined : "other")),
  });
  expect((await own.queue()).state.outlook.text).toMatch(/are level.*within 1 point/);
  const { shown } = await boardOf(own.slug, {}, own.owner);
  expect(shown.map(({ rank }) => rank)).toEqual([1, 1]);
});
