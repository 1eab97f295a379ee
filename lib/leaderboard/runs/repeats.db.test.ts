import { beforeAll, expect, test } from "vitest";
import { findBenchmark } from "../../accounts/access";
import { archivedRuns } from "../../citations/contents";
import { snapshotOf } from "../views/snapshot";
import { lines } from "../../formats/test-files";
import { db } from "../../store/client";
import { changeSubmission, deleteSubmission } from "../../submissions/change";
import { moderationStamp } from "../../submissions/details";
import { finishScoring } from "../../submissions/finish-scoring";
import { moderateSubmission } from "../../submissions/moderate";
import { invoices, writeInvoices } from "../../testing/fixtures";
import { ANONYMOUS, useServices } from "../../testing/services";
import { readBoard } from "../rankings/board";
import { compareFields } from "../comparisons/fields";
import { comparisonQuerySchema, readComparison } from "../comparisons/read-comparison";
import { viewOf } from "../views/view";
import { boardQuerySchema } from "../rankings/query";
import { getStandings } from "../rankings/standings";
import { idsBehindRow } from "../scores/mean";
import { readSystem } from "../systems/read-system";
import { runsOf } from "../systems/system-runs";
import { readSubmission } from "./submission";
import { describeRepeats, readFlips } from "./read-repeats";

const { user, importFolder, scratch, submit } = useServices();

// Each has 14 cells.
const DOCUMENTS = invoices(8);
const ONE = { vendor: "wrong" };
const TWO = { vendor: "wrong", total: -1 };
let ann;

const answers = (edit) =>
  lines(...DOCUMENTS.map(({ id, gold }) => ({ id, output: { ...gold, ...edit } })));
const run = (system, edit, details = {}, slug = "open") =>
  submit(ann, slug, { system, repeatGroup: "g", publish: false, ...details }, answers(edit));
const statesOf = async (ids) =>
  Promise.all(
    ids.map(async (id) => (await db().submission.findUnique({ where: { id } }))?.visibility),
  );

async function rowOf(system, slug = "open") {
  const standings = await getStandings(await findBenchmark(ANONYMOUS, slug));
  const ranking = standings.ranking(standings.catalog.slice([]));
  return ranking.withCertainty(ranking.entries).find((entry) => entry.system === system);
}

async function repeatsOf(viewer, id) {
  const { standings, mean, slice } = await readSubmission(viewer, id, { tag: [] });
  const flips = await readFlips(viewer, standings, mean, slice);
  return { ...describeRepeats(standings, mean, slice), flips };
}

beforeAll(async () => {
  const folder = writeInvoices(scratch(), DOCUMENTS);
  await importFolder(folder, { slug: "open", screened: false });
  await importFolder(folder, { slug: "blind", hidden: true, screened: false });
  await importFolder(folder, { slug: "screened", screened: true });
  ann = await user("ann");
});

test("publishing the best repeat shows the mean of all, wherever the row is used", async () => {
  const worst = await run("Acme", TWO, { pagePrice: 0.01 });
  const middle = await run("Acme", ONE, { pagePrice: 0.02 });
  const best = await run("Acme", {}, { pagePrice: 0.06 });
  const rival = await run("Rival", { total: -1, vendor: null }, { repeatGroup: "", publish: true });
  await changeSubmission(ann, best, { published: true });

  const { standings, submission } = await readSubmission(ann, best, { tag: [] });
  expect(idsBehindRow(standings.current, submission.systemId).sort()).toEqual(
    [worst, middle, best].sort(),
  );
  const row = await rowOf("Acme");
  expect(row).toMatchObject({ id: worst, repeats: 3, rank: 1, rankRange: [1, 2] });
  expect(row.valueF1).toBeCloseTo(13 / 14, 12);
  expect(row.perfectRate).toBeCloseTo(1 / 3, 12);
  expect(row.costPerPage).toBeCloseTo(0.03, 12);
  // Every document scores alike, so the margin is all the runs': Student's t at 2 degrees.
  expect(row.interval[0]).toBeCloseTo(13 / 14 - 4.3027 / 14 / Math.sqrt(3), 4);

  const compare = (ids) => readComparison(ANONYMOUS, comparisonQuerySchema.parse({ ids }));
  const against = await compare([best, rival]);
  expect(against.entries[0]).toMatchObject({ valueF1: row.valueF1, interval: row.interval });
  // It wins all 8 documents, which alone would give a p of 1/128.
  expect(against.pairs[0].p).toBeGreaterThan(0.05);
  const total = (await compareFields(against)).find(({ field }) => field === "total");
  expect(total).toMatchObject({ expected: 8, scores: [2 / 3, 0] });
  expect((await compare([best, middle])).entries.map((each) => each.valueF1)[0]).toBe(1);

  const { spread, flips } = await repeatsOf(ANONYMOUS, middle);
  expect(spread).toBeCloseTo(1 / 14, 12);
  expect(flips.cells).toBe(16);
  expect(flips.fields.map(({ field }) => field).sort()).toEqual(["total", "vendor"]);

  const query = { ...boardQuerySchema.parse({}), offset: 0, limit: 10 };
  const board = await readBoard(ANONYMOUS, "open", query);
  const { places } = snapshotOf(board);
  const [low, high] = board.shown[0].repeatRange;
  expect(high - low).toBeCloseTo(2 / 14, 12);
  expect(viewOf(snapshotOf(board)).rows[0].note).toMatch(/^mean of 3 runs \(\d+\.\d–\d+\.\d\)$/);
  expect(archivedRuns({ places }).map(({ predictions }) => predictions)).toEqual(
    ["1-acme.1", "1-acme.2", "1-acme.3", "2-rival"].map((name) => `predictions/${name}.jsonl`),
  );
});

test("no edit leaves only a part of a group on the board", async () => {
  const ids = [await run("Beta", TWO), await run("Beta", ONE, { publish: true })];
  expect(await statesOf(ids)).toEqual(["public", "public"]);
  await expect(changeSubmission(ann, ids[0], { repeatGroup: "" })).rejects.toThrow("cannot leave");
  await expect(deleteSubmission(ann, ids[0])).rejects.toThrow("deleted together");
  await expect(run("Beta", {})).rejects.toThrow("cannot stay private");
  const draft = await run("Beta", {}, { repeatGroup: "" });
  await expect(changeSubmission(ann, draft, { repeatGroup: "g" })).rejects.toThrow("all private");

  await changeSubmission(ann, ids[1], { system: "Gamma", repeatGroup: "h" });
  expect(await rowOf("Beta")).toBeUndefined();
  expect(await rowOf("Gamma")).toMatchObject({ id: ids[0], repeats: 2 });
  ids.push(await run("Gamma", {}, { repeatGroup: "h", publish: true }));
  expect(await rowOf("Gamma")).toMatchObject({ id: ids[0], repeats: 3 });

  await changeSubmission(ann, ids[1], { published: false });
  expect(await statesOf(ids)).toEqual(["private", "private", "private"]);
  expect(await rowOf("Gamma")).toBeUndefined();
  await expect(repeatsOf(ANONYMOUS, ids[0])).rejects.toMatchObject({ code: "not_found" });
  expect((await repeatsOf(ann, ids[0])).runs).toHaveLength(3);
  await deleteSubmission(ann, ids[0], { repeats: true });
  expect(await statesOf([...ids, draft])).toEqual([undefined, undefined, undefined, "private"]);
});

test("a group waits for a repeat that is being scored, and goes on without one that fails", async () => {
  const ids = [await run("Slow", ONE), await run("Slow", TWO)];
  const { id } = await db().scoring.findFirst({ where: { submissionId: ids[1] } });
  await db().scoring.update({ where: { id }, data: { status: "scoring" } });
  await changeSubmission(ann, ids[0], { published: true });
  expect(await statesOf(ids)).toEqual(["private", "private"]);
  await finishScoring(id, { status: "scored" });
  expect(await statesOf(ids)).toEqual(["public", "public"]);

  await changeSubmission(ann, ids[0], { published: false });
  await db().scoring.update({ where: { id }, data: { status: "scoring" } });
  await changeSubmission(ann, ids[0], { published: true });
  await finishScoring(id, { status: "failed" });
  expect(await statesOf(ids)).toEqual(["public", "private"]);
});

test("one doubtful repeat holds its group, and an admin decides for all of it", async () => {
  const admin = await user("root", true);
  const ids = [await run("Held", ONE, {}, "screened"), await run("Held", {}, {}, "screened")];
  await changeSubmission(ann, ids[0], { published: true });
  expect(await statesOf(ids)).toEqual(["held", "held"]);
  const stamp = moderationStamp(await db().submission.findUnique({ where: { id: ids[1] } }));
  await moderateSubmission(admin, ids[1], { decision: "approve" }, stamp);
  expect(await rowOf("Held", "screened")).toMatchObject({ id: ids[0], repeats: 2 });
  await moderateSubmission(admin, ids[1], { decision: "hide" });
  expect(await statesOf(ids)).toEqual(["blocked", "blocked"]);
});

test("with hidden answers all follows from rounded scores, and each repeat is an attempt", async () => {
  await run("Blind", ONE, {}, "blind");
  const id = await run("Blind", {}, { publish: true }, "blind");
  const { mean, spread, runs, flips } = await repeatsOf(ann, id);
  expect(runs.map(({ valueF1 }) => valueF1)).toEqual([0.929, 1]);
  // The exact mean, 0.96429, would round down.
  expect(mean).toMatchObject({ valueF1: 0.965, perfectRate: null, attempts: 2 });
  expect({ spread, flips }).toEqual({ spread: 0.05, flips: null });
  expect(mean.interval).toEqual(mean.interval.map((end) => Number(end.toFixed(3))));
  expect((await rowOf("Blind", "blind")).interval).toEqual(mean.interval);
});

test("a repeat's change is its group's, and says so", async () => {
  await run("Builder", ONE, { repeatGroup: "" });
  await run("Builder", {});
  const last = await run("Builder", TWO);
  const { profile } = await db().submission.findUnique({
    where: { id: last },
    include: { profile: true },
  });
  const { runs } = await runsOf(ann, await readSystem(ann, profile.slug), { offset: 0, limit: 25 });
  expect(runs.map(({ change }) => change)).toMatchObject([
    { isOfMeans: false, difference: expect.closeTo(-2 / 14) },
    { isOfMeans: true, difference: expect.closeTo(0) },
    null,
  ]);
});
