import { beforeAll, describe, expect, test } from "vitest";
import { removeMember } from "../accounts/members";
import { readComparison } from "../leaderboard/comparisons/read-comparison";
import { intervalsOf } from "../leaderboard/runs/intervals";
import { readSubmission } from "../leaderboard/runs/submission";
import { db, newId } from "../store/client";
import { invoicePredictions, invoices, writeInvoices } from "../testing/fixtures";
import { ownBenchmark } from "../testing/own-benchmark";
import { boardOf, useServices } from "../testing/services";
import { changeSubmission, deleteSubmission } from "./change";
import { createSubmission } from "./create";
import { detailsStamp, moderationStamp } from "./details";
import { moderateSubmission } from "./moderate";
import { receiveUpload } from "./receive";

const services = useServices({ EXTRACTBENCH_HIDDEN_QUOTA: "100" });
const { user, viewerOf, importFolder, scratch, submit } = services;

let admin, ann, bob;
beforeAll(async () => {
  admin = await user("admin", true);
  ann = await user("ann");
  bob = await user("bob");
});

async function newBoard(options = {}, documents = invoices(8)) {
  const slug = newId();
  const { benchmarkId } = await importFolder(writeInvoices(scratch(), documents), {
    slug,
    ...options,
  });
  const run = (viewer, system, simulated, publish = true) =>
    submit(
      viewer,
      slug,
      { system, publish },
      invoicePredictions({ seed: system, accuracy: 0.7, ...simulated }, documents),
    );
  const onBoard = async () => (await boardOf(slug)).shown.map(({ submissionId }) => submissionId);
  return { slug, benchmarkId, run, onBoard };
}

const stored = (id) => db().submission.findUniqueOrThrow({ where: { id } });

describe("the run that stands for a system", () => {
  test("is the one last published, at the rank that it was promised", async () => {
    const { slug, run, onBoard } = await newBoard();
    const older = await run(ann, "Mine", { accuracy: 0.9 }, false);
    await run(ann, "Mine", { accuracy: 0.3 });
    const rival = await run(bob, "Rival", { accuracy: 0.6 });
    const view = await readSubmission(ann, older, { tag: [] });
    expect(view.standings.ranking(view.slice).placeOf(view.run)).toEqual({ rank: 1, of: 2 });
    await changeSubmission(ann, older, { published: true });
    expect(await onBoard()).toEqual([older, rival]);
    expect((await boardOf(slug)).shown[0].rank).toBe(1);
  });

  test.each([
    ["withdrawn", (id) => changeSubmission(ann, id, { published: false })],
    ["renamed", (id) => changeSubmission(ann, id, { system: "Another" })],
    ["deleted", (id) => deleteSubmission(ann, id)],
    ["hidden", (id) => moderateSubmission(admin, id, { decision: "hide" })],
  ])("is not replaced by an older one when it is %s", async (_, remove) => {
    const { run, onBoard } = await newBoard();
    const older = await run(ann, "Mine", { seed: "older" });
    await remove(await run(ann, "Mine", { seed: "newer" }));
    expect(await onBoard()).not.toContain(older);
    await changeSubmission(ann, older, { published: true });
    expect(await onBoard()).toContain(older);
  });
});

describe("names", () => {
  test("one is free again once its published runs are deleted, and its system goes with them", async () => {
    const { run, onBoard } = await newBoard();
    const first = await run(ann, "Wanted");
    await changeSubmission(ann, first, { published: false });
    await expect(run(bob, "wanted ")).rejects.toThrow(/belongs to another account/);
    await deleteSubmission(ann, first);
    expect([await run(bob, "Wanted")]).toEqual(await onBoard());
    expect(await db().system.count({ where: { key: "wanted" } })).toBe(1);
  });

  test("a reported system's is an account's only by a grant, except in private", async () => {
    const results = [
      { system: "Famous Extract", category: null, slices: { "": { valueF1: 0.5 } } },
    ];
    await newBoard({ reported: { source: "A table", results } });
    const { run } = await newBoard();
    await expect(run(ann, "famous extract")).rejects.toThrow(/ask an admin to grant/);
    await db().nameGrant.create({ data: { userId: ann.account.id, key: "famousextract" } });
    expect(await stored(await run(ann, "Famous Extract"))).toMatchObject({ onBoard: true });

    const closed = await newBoard({ membersOnly: true });
    await db().membership.create({
      data: { benchmarkId: closed.benchmarkId, userId: bob.account.id, role: "member" },
    });
    expect(await stored(await closed.run(await viewerOf("bob"), "Famous Extract"))).toMatchObject({
      onBoard: true,
    });
  });

  test("an owner's runs of one name are one system on every benchmark", async () => {
    const ids = [
      await (await newBoard()).run(ann, "Far and wide"),
      await (await newBoard()).run(ann, "far and wide"),
    ];
    expect((await stored(ids[0])).systemId).toBe((await stored(ids[1])).systemId);
  });
});

describe("a hold", () => {
  test("meets a run that was taken down, deleted and sent again, on any board", async () => {
    const { run } = await newBoard({ screened: false });
    const first = await run(ann, "Bad");
    await moderateSubmission(admin, first, { decision: "hide" });
    await deleteSubmission(ann, first);
    expect(await stored(await run(ann, "Renamed", { seed: "Bad" }))).toMatchObject({
      visibility: "held",
    });
    expect(await stored(await run(ann, "Honest"))).toMatchObject({ visibility: "public" });
  });

  test("is not lifted by verifying, withdrawing and publishing", async () => {
    const id = await (await newBoard()).run(ann, "Perfect", { accuracy: 1 });
    await moderateSubmission(admin, id, { decision: "verify", note: "Ran it again." });
    for (const published of [false, true]) await changeSubmission(ann, id, { published });
    expect(await stored(id)).toMatchObject({ visibility: "held", onBoard: false });
  });

  test.each([{}, { hidden: true }])(
    "meets the answers of one domain, on a board like %o",
    async (options) => {
      const { run } = await newBoard(options, invoices(20));
      const id = await run(ann, "Half", { accuracy: { shipping: 1, banking: 0.2 } });
      expect(await stored(id)).toMatchObject({
        visibility: "held",
        publishNote: expect.stringMatching(/one domain/),
      });
    },
  );
});

test("a form that was opened before a change does not undo it, or vouch for it", async () => {
  const id = await (await newBoard()).run(ann, "Edited");
  const opened = await stored(id);
  await changeSubmission(ann, id, { organisation: "Newer" });
  await expect(
    changeSubmission(ann, id, { organisation: "", notes: "A note" }, detailsStamp(opened)),
  ).rejects.toMatchObject({ code: "conflict" });
  await expect(
    moderateSubmission(
      admin,
      id,
      { decision: "verify", note: "Ran it again." },
      moderationStamp(opened),
    ),
  ).rejects.toMatchObject({ code: "conflict" });
  expect(await stored(id)).toMatchObject({ organisation: "Newer", notes: "", verified: false });
});

describe("with hidden answers", () => {
  test("two runs whose rounded scores are equal show the same, however their documents differ", async () => {
    const documents = invoices(20);
    const { slug } = await newBoard({ hidden: true, screened: false }, documents);
    const linesOf = (change) =>
      documents
        .map(({ id, gold }, at) => JSON.stringify({ id, output: change(gold, at) }))
        .join("\n");
    const wrong = (rows) => rows.map(({ item }) => ({ item, amount: -1 }));
    const spoil = (gold, rows) => ({
      ...gold,
      lines: [...wrong(gold.lines.slice(0, rows)), ...gold.lines.slice(rows)],
    });
    const ids = [
      await submit(
        ann,
        slug,
        { system: "Steady", publish: true },
        linesOf((gold) => spoil(gold, 3)),
      ),
      await submit(
        ann,
        slug,
        { system: "Uneven", publish: true },
        linesOf((gold, at) => spoil(gold, at % 4 < 2 ? 0 : 6)),
      ),
      await submit(
        ann,
        slug,
        { system: "Rival", publish: true },
        linesOf((gold) => spoil(gold, 4)),
      ),
    ];
    const [steady, uneven] = (await boardOf(slug)).shown.map(
      ({ valueF1, interval, rankRange }) => ({ valueF1, interval, rankRange }),
    );
    expect(steady.valueF1).toBe(0.786);
    expect(uneven).toEqual(steady);
    const { benchmark, contenders, slice, pairs } = await readComparison(bob, {
      ids,
      tag: [],
      mix: [],
    });
    const runs = contenders.map(({ run }) => run);
    expect({ ...pairs[1], a: "" }).toEqual({ ...pairs[2], a: "" });
    expect(await intervalsOf(benchmark, runs[0], slice)).toEqual(
      await intervalsOf(benchmark, runs[1], slice),
    );
  });

  test("the entry of someone who has seen them says so, even after they leave", async () => {
    const { slug, benchmarkId, run } = await newBoard({ hidden: true });
    await db().membership.create({
      data: { benchmarkId, userId: bob.account.id, role: "reviewer" },
    });
    await boardOf(slug, {}, await viewerOf("bob"));
    await removeMember(admin, slug, bob.account.id);
    await run(await viewerOf("bob"), "Inside", { accuracy: 0.9 });
    await run(ann, "Outside", { accuracy: 0.3 });
    expect((await boardOf(slug)).shown.map(({ sawAnswers }) => sawAnswers)).toEqual([true, false]);
  });
});

test("outputs that are refused under a colleague's name keep none of that system's answers", async () => {
  const answer = { name: "Fern" };
  const schema = { type: "object", properties: { name: { type: "string" } } };
  const truth = { "a.html": "a", "b.html": "b", "gold/a.json": answer, "gold/b.json": answer };
  const files = { "schema.json": schema, ...truth };
  const own = await ownBenchmark(services, ann, files, { Hers: { a: answer } });
  const max = await own.join("max", "member");

  const upload = await receiveUpload(max, own.slug, await own.filesOf({ "b.json": answer }));
  await expect(createSubmission(max, upload.id, { system: "Hers" })).rejects.toThrow(/by ann/);
  await createSubmission(max, upload.id, { system: "His" });
  expect(await own.scores()).toEqual({ Hers: 0.5, His: 0.5 });
});
