import { beforeAll, expect, test } from "vitest";
import { digestOf } from "../formats/benchmark/read";
import { lines, refusal } from "../formats/test-files";
import { awaitJob } from "../jobs/queue";
import { canonicalJson } from "../json/value";
import { readCells } from "../leaderboard/cells/read-cells";
import { db, newId } from "../store/client";
import { packJson, unpackJson } from "../store/packing";
import { invoices, writeInvoices } from "../testing/fixtures";
import { finishJobs, useServices } from "../testing/services";
import { startAgreement } from "./agreement";
import { decide } from "./decide";
import { reportCell } from "./flags";
import { reviewQueue } from "./queue";
import { previewVersion, reviseGold } from "./revise";

const { user, viewerOf, importFolder, scratch, submit } = useServices();

const [truth] = invoices(1);
const document = truth.id;

let ann, bob, cat;
beforeAll(async () => {
  ann = await user("ann", true);
  bob = await user("bob", true);
  cat = await user("cat", true);
});

/** A benchmark whose gold has these values in place of the true ones. */
async function newBoard(faults = {}) {
  const slug = newId();
  const folder = writeInvoices(scratch(), [{ ...truth, gold: { ...truth.gold, ...faults } }]);
  await importFolder(folder, { slug, screened: false });
  const queue = async (show = "all", viewer = ann) => (await reviewQueue(viewer, slug, show)).items;
  const itemAt = async (path) => (await queue()).find((item) => item.path === path);
  const compare = async () => awaitJob(await startAgreement(cat, slug));
  const answer = (viewer, changes = {}) =>
    submit(
      viewer,
      slug,
      { system: viewer.account.name, publish: true },
      lines({ id: document, output: { ...truth.gold, ...changes } }),
    );
  return {
    slug,
    queue,
    itemAt,
    compare,
    answer,
    async audit() {
      for (const viewer of [ann, bob]) await answer(viewer);
      await compare();
    },
    report: (viewer, path, note = "Doubtful") => reportCell(viewer, slug, { document, path, note }),
    vote: async (viewer, path, choice, text) =>
      decide(viewer, slug, { flag: (await itemAt(path)).id, choice, text }),
    async makeVersion() {
      await reviseGold(ann, slug, (await previewVersion(ann, slug)).digest);
      await finishJobs();
    },
    goldAt: async (path) =>
      (await readCells(ann, slug, { document, ids: [], path, offset: 0, limit: 1 })).rows[0].gold,
  };
}

/** A review as the first release stored it: on one flag, whatever others its cell has. */
const storeReview = (flagId, { account }, edit) =>
  db().review.create({
    data: { flagId, reviewerId: account.id, edits: packJson([{ ...edit, by: account.name }]) },
  });

test("opposite decisions on two flags of a cell leave it open, until its reviewers agree", async () => {
  const board = await newBoard({ total: 1 });
  await board.report(cat, "total");
  const reported = (await board.itemAt("total")).id;
  const { detail } = await db().flag.findUnique({ where: { id: reported } });
  const asReleased = { ...unpackJson(detail), contentKey: undefined };
  const cellKey = digestOf([canonicalJson([["total"], "wrong value", null, "cat"])]);
  await db().flag.update({
    where: { id: reported },
    data: { cellKey, detail: packJson(asReleased) },
  });
  await board.audit();
  const [item, ...others] = await board.queue("open");
  expect(others).toEqual([]);
  expect(item).toMatchObject({ source: "agreement", reports: [{ by: "cat" }] });

  await storeReview(item.id, ann, { kind: "set", segments: ["total"], value: 1000 });
  await storeReview(reported, bob, { kind: "confirm", segments: ["total"] });
  expect(await board.queue("open", bob)).toEqual([]);
  expect(await board.queue("disputed")).toMatchObject([{ dissent: ["keep the ground truth"] }]);
  await expect(board.makeVersion()).rejects.toMatchObject(refusal("conflict", /nothing to make/));

  await board.vote(bob, "total", "withdraw");
  await decide(cat, board.slug, { flag: reported, choice: "value", text: "1000" });
  await board.makeVersion();
  expect(await board.goldAt("total")).toMatchObject({
    text: "1000",
    established: "verified by ann and cat",
  });
  expect(await board.queue()).toEqual([]);
});

test("every report of a cell is kept, and a new one opens it again", async () => {
  const board = await newBoard();
  await board.report(cat, "total", "Too high");
  await board.vote(ann, "total", "keep");
  expect(await board.queue("open")).toEqual([]);
  await board.report(cat, "total", "See the credit note");
  await board.report(cat, "total", "See the credit note");
  expect(await board.queue("open")).toMatchObject([
    { reports: [{ note: "Too high" }, { note: "See the credit note" }] },
  ]);
  await board.vote(ann, "total", "keep");
  expect(await board.queue("open")).toEqual([]);
});

test("a carried flag shows the record as it is now, and accepting that undoes nothing", async () => {
  const board = await newBoard({ lines: [...truth.gold.lines, { item: "Extra", amount: 77 }] });
  await board.audit();
  await board.report(cat, "lines[6].amount");
  await board.report(cat, "lines[6].item");
  await board.vote(ann, "lines[6].amount", "value", "78");
  await board.makeVersion();

  const now = '{"item":"Extra","amount":78}';
  expect((await board.itemAt("lines[6].item")).surroundings.record).toBe(now);
  const { id, gold, candidates } = await board.itemAt("lines[6]");
  expect([gold, ...candidates.map(({ text }) => text)]).toEqual([now, "null", now]);
  await decide(ann, board.slug, { flag: id, choice: "candidate", candidate: 1 });
  expect((await board.itemAt("lines[6]")).decided).toBe("keep the ground truth");
});

test("decisions that overlap or no longer fit are named, and hold back no other", async () => {
  const board = await newBoard();
  for (const path of ["lines[0].item", "lines[0].amount", "total", "vendor"])
    await board.report(cat, path);
  await board.vote(ann, "lines[0].item", "remove record");
  await board.vote(bob, "lines[0].amount", "value", "5");
  await board.vote(ann, "vendor", "value", "Acme");
  const breaksSchema = { kind: "set", segments: ["total"], value: "many" };
  await storeReview((await board.itemAt("total")).id, ann, breaksSchema);

  const overlap = expect.stringMatching(
    /lines\[0].item removes all of lines\[0], but lines\[0].amount/,
  );
  expect(await board.queue("disputed")).toMatchObject([{ overlap }, { overlap }]);
  expect(await previewVersion(ann, board.slug)).toMatchObject({
    changes: [{ path: "vendor", before: '"GOLDEN vendor 0"', decision: 'set "Acme"', by: "ann" }],
    heldBack: [
      { document, path: "lines[0].amount", reason: overlap },
      { document, path: "lines[0].item", reason: overlap },
      { document, path: "total", reason: expect.stringContaining("break the schema") },
    ],
  });
  await board.makeVersion();
  expect((await board.goldAt("vendor")).text).toBe('"Acme"');
  expect((await board.goldAt("lines[0].amount")).text).toBe("0");
  expect(await board.queue()).toHaveLength(3);
});

test("a version is made only as it was previewed, and only by a maintainer", async () => {
  const board = await newBoard();
  await board.report(cat, "total");
  await board.vote(ann, "total", "value", "7");
  const { digest, benchmark } = await previewVersion(ann, board.slug);
  await board.vote(ann, "total", "value", "8");
  await expect(reviseGold(ann, board.slug, digest)).rejects.toMatchObject(
    refusal("conflict", /changed since this preview/),
  );
  expect((await board.goldAt("total")).text).toBe("1000");

  const { account } = await user("rex");
  const membership = { benchmarkId: benchmark.id, userId: account.id, role: "reviewer" };
  await db().membership.create({ data: membership });
  await expect(previewVersion(await viewerOf("rex"), board.slug)).rejects.toMatchObject({
    code: expect.stringMatching(/forbidden|not_found/),
  });
});

test("a queue that is open while faults are sought again saves what its reviewer saw", async () => {
  const board = await newBoard({ total: 1, vendor: "Wrong" });
  await board.audit();
  const total = await board.itemAt("total");
  const vendor = await board.itemAt("vendor");
  await board.answer(cat, { total: 2 });
  await board.answer(ann, { total: 2, vendor: "Other" });
  await board.answer(bob, { vendor: "Other" });
  await board.compare();

  const accept = ({ id, candidates }) =>
    decide(ann, board.slug, {
      flag: id,
      choice: "candidate",
      candidate: 0,
      seen: candidates[0].seen,
    });
  expect((await board.itemAt("total")).candidates[0].text).toBe("2");
  await accept(total);
  expect((await board.itemAt("total")).decided).toBe("set 1000");

  await board.answer(cat, { vendor: "Other" });
  await board.compare();
  await expect(accept(vendor)).rejects.toMatchObject(refusal("conflict", /look at it again/));
});
