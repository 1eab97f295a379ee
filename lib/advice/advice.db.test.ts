import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { scoreFiles } from "../evaluate/score-files";
import { readBenchmark } from "../formats/benchmark/read";
import { listPath } from "../formats/disk/files";
import { lines } from "../formats/test-files";
import { seededRandom } from "../random";
import { db } from "../store/client";
import { ANONYMOUS, boardOf, finishJobs, useServices } from "../testing/services";
import { choiceQuerySchema } from "./query";
import { readSubmission } from "../leaderboard/runs/submission";
import { readChoice } from "./choice";
import { confidenceDetailOf } from "../leaderboard/confidence/pooled";
import { sentenceOf } from "./words";
import { reasonsOf } from "./reasons";
import { assumptionsOf, limitsOf } from "./assumptions";

const { user, importFolder, scratch, submit } = useServices();

const KEYS = [..."abcdefghijklmnopqrst"];
const IDS = Array.from({ length: 40 }, (_, at) => `d${10 + at}`);
const byKey = (value) => Object.fromEntries(KEYS.map((key, at) => [key, value(at)]));

function writeBenchmark(changed = {}) {
  const folder = scratch();
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "benchmark.json"), JSON.stringify({ timeLimitSeconds: 60 }));
  IDS.forEach((id, at) => {
    const sidecar = {
      tags: [at < 20 ? "domain:North" : "domain:South"],
      data_schema: { type: "object", properties: byKey(() => ({ type: "number" })) },
      expected_output: { ...byKey(() => 1), ...changed[id] },
    };
    writeFileSync(join(folder, `${id}.test.json`), JSON.stringify(sidecar));
  });
  return folder;
}

/** The last two values are wrong. The first document is late, and the second has no scores. */
function records(scoreOf) {
  return IDS.map((id, at) => ({
    id,
    output: byKey((place) => (place < 18 ? 1 : 2)),
    confidence: scoreOf && at !== 1 ? byKey(scoreOf) : undefined,
    latency_ms: at ? 1000 : 61_000,
    cost_usd: 0.03,
    pages: 3,
  }));
}

const random = seededRandom("scores");
const KNOWING = records((place) => (place < 18 ? 0.6 + 0.4 * random() : 0.5 * random()));
const choose = (slug, query = {}) => readChoice(ANONYMOUS, slug, choiceQuerySchema.parse(query));

async function onCommandLine(folder, some = KNOWING) {
  const path = `${scratch()}.jsonl`;
  writeFileSync(path, lines(...some));
  const report = await scoreFiles(readBenchmark(await listPath(folder)), await listPath(path));
  return report.summary.confidence;
}

let ann, folder, id;
const onSite = async (query = {}) =>
  (await readSubmission(ann, id, { tag: [], ...query })).summary.confidence;
const publish = (slug, system, some) =>
  submit(ann, slug, { system, publish: true }, lines(...some));

beforeAll(async () => {
  ann = await user("ann", true);
  folder = writeBenchmark();
  await importFolder(folder, { slug: "open", screened: false });
  id = await publish("open", "Knowing", KNOWING);
  await publish("open", "Silent", records());
  await publish(
    "open",
    "Partial",
    records()
      .slice(20)
      .map((each) => ({ ...each, cost_usd: 0.003 })),
  );
});

test("the site gives the command line's figures, for the whole, a slice and a mix", async () => {
  const north = await onSite({ tag: ["domain:North"] });
  expect(await onSite()).toEqual(await onCommandLine(folder));
  expect(north).toEqual(await onCommandLine(folder, KNOWING.slice(0, 20)));
  expect(north.coverage).toBe(18 / 19);
  expect((await onSite({ untimed: true })).coverage).toBe(39 / 40);

  const board = await boardOf("open", { sort: "augrc", mix: "North:3,South:1" });
  expect(board.shown[0].system).toBe("Knowing");
  expect(board.confidence.get(board.shown[0]).coverage).toBeCloseTo(0.75 * (18 / 19) + 0.25, 12);
  expect((await boardOf("open")).confidence.size).toBe(0);
});

test("the advice shows its arithmetic, and leaves out a run that skipped documents", async () => {
  const choice = await choose("open", { volume: 12_000, target: 97 });
  expect(choice.options.map(({ entry, plan }) => [entry.system, plan.outcome])).toEqual([
    ["Knowing", "threshold"],
    ["Silent", "cannot be met"],
  ]);
  // 12,000 pages are 4,000 documents of 20 values.
  expect(choice.options[1]).toMatchObject({ reviewed: 80_000, total: expect.closeTo(4120, 6) });
  expect(sentenceOf(choice)).toMatch(
    /^Choose Knowing, for about \$\d+ a month: \$120 for extraction \(12,000 pages at \$10\.00 per 1,000\) plus \$\d+ for review \([\d,]+ values at \$0\.05 each\)\.$/,
  );
  expect((await choose("open", { target: 90, mix: "South:1" })).best.entry.system).toBe("Partial");
  const unmet = await choose("open", { tag: "domain:North", mix: "North:1,South:1" });
  expect(sentenceOf(unmet)).toMatch(/^No system is recommended.*South/);
});

test("a document of unknown length is taken to be as long as the others", async () => {
  const some = writeBenchmark();
  for (const name of IDS.slice(0, 30)) {
    const path = join(some, `${name}.test.json`);
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), pages: 8 }));
  }
  await importFolder(some, { slug: "partly-counted" });
  const choice = await choose("partly-counted", { documentsPerMonth: 1000 });
  expect(choice.needs.volume).toBeCloseTo(8000, 6);
  expect(assumptionsOf(choice).join(" ")).toMatch(/has 8 pages \(as in .*10 documents .* 8 pages/);
});

test("scores outlive the reuse of their results in a new version", async () => {
  const changed = writeBenchmark({ d15: { a: 7 } });
  await importFolder(changed, { slug: "open", screened: false });
  await finishJobs();
  const { run, standings, slice } = await readSubmission(ann, id, { tag: [] });
  expect(await db().result.count({ where: { scoringId: run.scoringId } })).toBe(1);
  expect(await onSite()).toEqual(await onCommandLine(changed));
  const { surest } = await confidenceDetailOf(standings.benchmark, run, slice);
  expect(surest[0]).toMatchObject({ document: 5, path: "a", expected: "7", given: "1" });
});

test("with hidden answers, nothing that is told depends on the scores", async () => {
  async function told(slug, some) {
    await importFolder(folder, { slug, hidden: true, screened: false });
    const own = await publish(slug, "Probe", some);
    const { summary, run, standings, slice } = await readSubmission(ann, own, { tag: [] });
    const board = await boardOf(slug, { sort: "brier" });
    const choice = await choose(slug, { target: 97 });
    return {
      summary,
      detail: await confidenceDetailOf(standings.benchmark, run, slice),
      columns: [...board.confidence.values()],
      plans: choice.options.map(({ plan }) => plan),
      words: [sentenceOf, reasonsOf, assumptionsOf, limitsOf].map((say) => say(choice)),
    };
  }
  const withScores = await told("hidden-a", KNOWING);
  expect(withScores).toMatchObject({
    summary: { confidence: null },
    detail: null,
    columns: [null],
  });
  expect(withScores).toEqual(await told("hidden-b", records()));
});
