import { beforeAll, describe, expect, test } from "vitest";
import { findBenchmark } from "../accounts/access";
import { removeMember } from "../accounts/members";
import { OPERATOR } from "../accounts/viewer";
import { makeChange } from "../changes/make";
import { acceptChange } from "../changes/propose";
import { compareSystems, correctValues, takeDecisions } from "../changes/requests";
import { folderWith, lines, refusal } from "../formats/test-files";
import { awaitJob } from "../jobs/queue";
import { readCells } from "../leaderboard/cells/read-cells";
import { db, newId } from "../store/client";
import { packJson } from "../store/packing";
import { answerTo, applied, planned, questionsIn } from "../testing/changes";
import { invoices, writeInvoices } from "../testing/fixtures";
import { boardOf, finishJobs, useServices } from "../testing/services";
import { readQueue } from "./queue";
import { listReports, reportCell } from "./report";
import { readValues } from "./values";
import { voicesOf } from "./voices";

const { user, viewerOf, importFolder, scratch, submit } = useServices({
  EXTRACTBENCH_RATE_FACTOR: "10",
});

const truth = invoices(2);
const [FIRST, SECOND] = truth.map(({ id }) => id);

const exactly = (documents) => lines(...documents.map(({ id, gold }) => ({ id, output: gold })));
function edited(change) {
  const copy = structuredClone(truth);
  change(...copy.map(({ gold }) => gold));
  return copy;
}
const withValues = (values) => edited((gold) => Object.assign(gold, values));

let ann, bob, cat;
beforeAll(async () => {
  ann = await user("ann", true);
  bob = await user("bob", true);
  cat = await user("cat", true);
});

async function newBoard(documents = truth) {
  const slug = newId();
  const load = (each, options = {}) =>
    importFolder(writeInvoices(scratch(), each), { slug, screened: false, ...options });
  const { benchmarkId } = await load(documents);
  const all = (viewer = ann) => questionsIn(viewer, slug, "open", "decided");
  const at = async (path, viewer = ann) => (await all(viewer)).find((each) => each.path === path);
  const compare = async () => awaitJob(await compareSystems(cat, slug));
  const answer = (viewer, run = truth) =>
    submit(viewer, slug, { system: viewer.account.name, publish: true }, exactly(run));
  return {
    ...{ slug, benchmarkId, load, all, at, compare, answer },
    open: (viewer = ann) => questionsIn(viewer, slug, "open"),
    places: async () => (await all()).map(({ document, path }) => `${document} ${path}`).sort(),
    tally: async () => (await readQueue(ann, slug)).tally,
    async audit(runs = [truth, truth]) {
      for (const [index, run] of runs.entries()) await answer([ann, bob, cat][index], run);
      await compare();
    },
    report: (path, note = "Doubtful", document = FIRST) =>
      reportCell(cat, slug, { document, path, note }),
    vote: async (viewer, path, given, more = {}) =>
      answerTo(viewer, slug, await at(path, viewer), given, more),
    async keep(viewer, path, more = {}) {
      const question = await at(path, viewer);
      const choice = question.choices.findIndex(({ stands }) => stands);
      await answerTo(viewer, slug, question, { choice }, more);
    },
    preview: async () => (await planned(ann, takeDecisions(ann, slug))).preview,
    makeVersion: () => applied(ann, takeDecisions(ann, slug)),
    goldAt: async (path, document = FIRST) =>
      (await readCells(ann, slug, { document, ids: [], search: path, offset: 0, limit: 1 })).rows[0]
        .gold,
    scores: async (query = {}) =>
      Object.fromEntries(
        (await boardOf(slug, query)).shown.map((each) => [each.system, each.valueF1]),
      ),
  };
}

describe("the queue", () => {
  test("an account is one voice, and a private run speaks only if allowed, without its name", async () => {
    const { slug } = await newBoard();
    await submit(ann, slug, { system: "Old", publish: true }, exactly(truth));
    await submit(ann, slug, { system: "New", publish: true }, exactly(truth));
    await submit(bob, slug, { system: "Silent" }, exactly(truth));
    await submit(cat, slug, { system: "Secret", sharesAnswers: true }, exactly(truth));
    const voices = await voicesOf(await findBenchmark(ann, slug));
    expect(voices.map(({ name }) => name)).toEqual(["Private run 1", "New"]);
  });

  test("has people's reports first, and shows where the gold has each cell", async () => {
    const board = await newBoard(
      edited((gold) => ((gold.vendor = "Wrong"), (gold.lines[1].amount = 9))),
    );
    await board.audit();
    await board.report("total", "Too high", SECOND);
    const [first, ...others] = (await readQueue(ann, board.slug)).questions;
    expect(first).toMatchObject({ document: SECOND, reports: [{ by: "cat", note: "Too high" }] });
    expect(others.toSorted((a, b) => a.path.localeCompare(b.path))).toMatchObject([
      {
        places: [],
        record: [
          ["item", "GOLDEN part 0-1"],
          ["amount", "9"],
        ],
      },
      { path: "vendor", places: [{ page: 1, bbox: [0.1, 0.1, 0.3, 0.02] }] },
    ]);
  });

  test("keeps every report of a cell, and a new one opens it again", async () => {
    const board = await newBoard();
    await board.report("total", "Too high");
    await board.keep(ann, "total");
    expect(await board.open()).toEqual([]);
    await board.report("total", "See the credit note");
    await board.report("total", "See the credit note");
    expect(await board.open()).toMatchObject([
      { reports: [{ note: "Too high" }, { note: "See the credit note" }] },
    ]);
    await board.keep(ann, "total");
    expect(await board.open()).toEqual([]);
  });

  test("takes a report of a cell whose path is part of many others'", async () => {
    const row = { type: "object", properties: { total: { type: "number" } } };
    const schema = {
      type: "object",
      properties: { rows: { type: "array", items: row }, ...row.properties },
    };
    const gold = { rows: Array.from({ length: 300 }, (_, total) => ({ total })), total: 9 };
    const folder = folderWith({ "g/a.test.json": { data_schema: schema, expected_output: gold } });
    await importFolder(folder, { slug: "long" });
    await reportCell(ann, "long", { document: "g/a", path: "total", note: "Doubtful" });
    expect(await questionsIn(ann, "long", "open")).toMatchObject([
      { path: "total", choices: [{ text: "9" }] },
    ]);
  });

  test("saves nothing against a question that has changed since it was shown", async () => {
    const board = await newBoard(withValues({ total: 1 }));
    await board.audit();
    const shown = await board.at("total");
    for (const viewer of [ann, bob]) await board.answer(viewer, withValues({ total: 2 }));
    await board.compare();
    await expect(answerTo(ann, board.slug, shown, { choice: 0 })).rejects.toMatchObject(
      refusal("conflict", /look at it again/),
    );
  });

  test("a value may be typed as it is printed, and the schema says what it is", async () => {
    const board = await newBoard(withValues({ total: "12", vendor: 5 }));
    const typed = async (path, text) => {
      await board.report(path);
      await board.vote(ann, path, { text });
      return (await board.at(path)).decided;
    };
    expect(await typed("total", "$1,200.50")).toBe("set 1200.5");
    expect(await typed("total", "(13)")).toBe("set -13");
    for (const text of ["02134", "90210", "[redacted] Ltd", "true", '"Best" Foods'])
      expect(await typed("vendor", text)).toBe(`set ${JSON.stringify(text)}`);
    for (const text of ["many", "1e999", "{"])
      await expect(typed("total", text)).rejects.toMatchObject({ code: "bad_request" });
  });
});

describe("a version", () => {
  test("takes what reviewers agree on, and leaves the rest open", async () => {
    const board = await newBoard(withValues({ total: 1, vendor: "Wrong" }));
    await board.audit();
    expect(await board.places()).toEqual([`${FIRST} total`, `${FIRST} vendor`]);
    expect((await board.preview()).effects).toEqual([]);
    await board.vote(ann, "total", { choice: 0 });
    await board.vote(bob, "total", { text: " 1000.0" });
    await board.keep(ann, "vendor");
    await board.vote(bob, "vendor", { text: "" });
    expect(await board.tally()).toMatchObject({ open: 0, disputed: 1, seenTwice: 2, agreed: 1 });
    expect((await board.goldAt("total")).text).toBe("1");

    await board.makeVersion();
    expect(await board.all()).toMatchObject([
      { path: "vendor", decided: "keep the ground truth", dissent: ["mark blank"] },
    ]);
    expect(await board.goldAt("total")).toMatchObject({
      text: "1000",
      established: "verified by ann and bob",
    });
    expect((await board.scores()).ann).toBeGreaterThan((await board.scores({ version: 1 })).ann);

    await board.vote(bob, "vendor", undefined);
    await board.makeVersion();
    await board.compare();
    expect(await board.all()).toEqual([]);
  });

  test("tells each reporter the outcome and its reason", async () => {
    const board = await newBoard();
    for (const path of ["total", "vendor", "lines[0].item", "lines[1].item"])
      await board.report(path);
    await board.vote(ann, "total", { text: "7" }, { reason: "See page 2" });
    await board.keep(ann, "vendor", { reason: "It is printed so" });
    await board.makeVersion();
    const { document } = await readValues(ann, board.slug, { id: FIRST, search: "", offset: 0 });
    const correction = {
      document: FIRST,
      contentKey: document.contentKey,
      values: [],
      removed: [["lines", 0]],
    };
    await applied(ann, correctValues(ann, board.slug, [correction]));

    const reports = await listReports(cat, { slug: board.slug });
    expect(reports.toReversed().map(({ outcome, reasons }) => [outcome, ...reasons])).toEqual([
      ["It was corrected in version 2: set 7.", "See page 2"],
      ["It was checked, and the ground truth stays as it is.", "It is printed so"],
      ["Version 3 changed or removed this value."],
      [null],
    ]);
    expect(await listReports(bob, { slug: board.slug })).toEqual([]);
  });

  test("hears only those who are still reviewers, and only a maintainer makes it", async () => {
    const board = await newBoard();
    const userId = (await user("rex")).account.id;
    await db().membership.create({
      data: { benchmarkId: board.benchmarkId, userId, role: "reviewer" },
    });
    const rex = await viewerOf("rex");
    for (const path of ["total", "vendor"]) {
      await board.report(path);
      await board.vote(rex, path, { text: "" });
    }
    await board.vote(ann, "total", { text: "7" });
    expect(await questionsIn(ann, board.slug, "disputed")).toMatchObject([{ path: "total" }]);
    await expect(takeDecisions(rex, board.slug)).rejects.toMatchObject({ code: "not_found" });

    await removeMember(ann, board.slug, userId);
    await board.makeVersion();
    expect((await board.goldAt("total")).text).toBe("7");
    expect((await board.goldAt("vendor")).text).toBe('"GOLDEN vendor 0"');
  });

  test("is shown again if the decisions have changed since its plan", async () => {
    const board = await newBoard();
    await board.report("total");
    await board.vote(ann, "total", { text: "7" });
    const { id, stamp } = await planned(ann, takeDecisions(ann, board.slug));
    await board.vote(ann, "total", { text: "8" });
    await acceptChange(ann, id, stamp);
    expect(await planned(ann, id)).toMatchObject({
      status: "planned",
      preview: { decisions: [{ decision: "set 8" }] },
    });
    expect((await board.goldAt("total")).text).toBe("1000");
  });

  test("names decisions that overlap or no longer fit, which hold back no other", async () => {
    const board = await newBoard();
    for (const path of ["lines[0].item", "lines[0].amount", "total", "vendor"])
      await board.report(path);
    await board.vote(bob, "lines[0].amount", { text: "5" });
    await board.vote(ann, "lines[0].item", "remove record");
    await board.vote(ann, "vendor", { text: "Acme" });
    await board.vote(ann, "total", { text: "1" });
    // As the first release stored it: a bare list, and never checked against the schema.
    const edits = packJson([{ kind: "set", segments: ["total"], value: "many", by: "ann" }]);
    const { flagId, reviewerId } = await db().review.findFirst({ orderBy: { createdAt: "desc" } });
    await db().review.updateMany({ where: { flagId, reviewerId }, data: { edits } });

    const overlap = expect.stringMatching(
      /lines\[0].item removes all of lines\[0], but lines\[0].amount/,
    );
    expect(await questionsIn(ann, board.slug, "disputed")).toMatchObject([
      { overlap },
      { overlap },
    ]);
    expect(await board.makeVersion()).toMatchObject({
      decisions: [
        { path: "vendor", before: '"GOLDEN vendor 0"', decision: 'set "Acme"', by: "ann" },
      ],
      leftOut: [
        { path: "lines[0].amount", reason: overlap },
        { path: "lines[0].item", reason: overlap },
        { path: "total", reason: expect.stringContaining("break the schema") },
      ],
    });
    expect((await board.goldAt("vendor")).text).toBe('"Acme"');
    expect((await board.goldAt("lines[0].amount")).text).toBe("0");
    expect(await board.all(cat)).toHaveLength(3);
  });

  test("is undone by an import only when that is told to", async () => {
    const board = await newBoard();
    await board.report("total");
    await board.vote(ann, "total", { text: "7" });
    await board.makeVersion();
    await expect(board.load(truth)).rejects.toMatchObject(
      refusal("conflict", /would undo .* 1 document/),
    );
    expect((await board.goldAt("total")).text).toBe("7");
    await board.load(truth, { discardReviews: true });
    expect((await board.goldAt("total")).text).toBe("1000");
  });
});

describe("records", () => {
  test("removing a missing one rules it out for good, and spares the one in its place", async () => {
    const board = await newBoard(edited((gold) => ((gold.total = 1), gold.lines.splice(2, 1))));
    await board.audit();
    await board.vote(ann, "lines[2]", "remove record");
    await board.vote(ann, "total", { choice: 0 });
    await board.makeVersion();
    await board.compare();
    expect(await board.all()).toEqual([]);
    expect((await board.goldAt("lines[2].item")).text).toBe('"GOLDEN part 0-3"');
  });

  test("a question shows its record as that is now, and keeping it undoes nothing", async () => {
    const board = await newBoard(edited((gold) => gold.lines.push({ item: "Extra", amount: 77 })));
    await board.audit();
    for (const path of ["lines[6].amount", "lines[6].item"]) await board.report(path);
    await board.vote(ann, "lines[6].amount", { text: "78" });
    await board.makeVersion();

    expect((await board.at("lines[6].item")).record).toEqual([
      ["item", "Extra"],
      ["amount", "78"],
    ]);
    const { choices } = await board.at("lines[6]");
    expect(choices.map(({ text }) => text)).toEqual([null, '{"item":"Extra","amount":78}']);
    await board.vote(ann, "lines[6]", { choice: 1 });
    expect((await board.at("lines[6]")).decided).toBe("keep the ground truth");
  });

  test("open flags and their decisions follow them through every kind of version", async () => {
    const board = await newBoard();
    for (const path of ["lines[0].item", "lines[0].amount", "lines[4].amount", "vendor"])
      await board.report(path);
    await board.report("total", "Doubtful", SECOND);
    await board.vote(ann, "lines[0].item", "remove record");
    await board.vote(ann, "lines[4].amount", { text: "44" });
    await board.keep(bob, "lines[4].amount");
    await board.makeVersion();
    const open = [`${SECOND} total`, `${FIRST} lines[3].amount`, `${FIRST} vendor`];
    expect(await board.places()).toEqual(open);
    await db().version.updateMany({
      where: { benchmarkId: board.benchmarkId },
      data: { scorer: "1" },
    });
    expect(
      await makeChange(OPERATOR, board.slug, { kind: "scoring", note: "Another scorer" }),
    ).toMatchObject({ number: 3 });
    expect(await board.places()).toEqual(open);

    // The import turns the list round, and mends the vendor itself.
    const turned = edited((gold) =>
      Object.assign(gold, { vendor: "Mended", lines: gold.lines.reverse() }),
    );
    await board.load(turned, { discardReviews: true });
    expect(await board.places()).toEqual([`${SECOND} total`, `${FIRST} lines[1].amount`]);
    await board.vote(bob, "lines[1].amount", { text: "44" });
    await board.makeVersion();
    expect((await board.goldAt("lines[1].item")).text).toBe('"GOLDEN part 0-4"');
    expect((await board.goldAt("lines[1].amount")).text).toBe("44");
  });
});

describe("a public board's draft", () => {
  const unlabelled = [truth[0], { ...truth[1], gold: null }];

  test("lists every open cell, however many", async () => {
    const rows = (voice) =>
      Array.from({ length: 2020 }, (_, at) => ({ item: `part ${at}`, amount: 3 * at + voice }));
    const board = await newBoard(unlabelled);
    await board.audit([0, 1, 2].map((voice) => edited((_, gold) => (gold.lines = rows(voice)))));
    const { tally, questions } = await readQueue(ann, board.slug);
    expect(tally.open).toBe(2020);
    // They are one stored value, and a page holds only the next few.
    expect(await db().flag.count({ where: { benchmarkId: board.benchmarkId } })).toBe(0);
    expect(questions.length).toBeLessThan(50);
  });

  test("is scored only once its open cells are settled", async () => {
    const board = await newBoard(unlabelled);
    await board.audit([1, 2, 3].map((total) => edited((_, gold) => (gold.total = total))));
    expect(await board.all()).toMatchObject([{ document: SECOND, path: "total", isDraft: true }]);
    expect((await board.preview()).effects).toEqual([]);
    expect((await boardOf(board.slug)).slice.positions).toHaveLength(1);

    await board.vote(ann, "total", { text: "2" });
    await board.compare();
    await board.makeVersion();
    await finishJobs();
    const withOneFault = (1 + 13 / 14) / 2;
    expect(await board.scores()).toEqual({ bob: 1, ann: withOneFault, cat: withOneFault });
    expect((await board.goldAt("vendor", SECOND)).established).toBe("agreed");
  });
});
