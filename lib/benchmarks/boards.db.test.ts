import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { dispatch } from "@/app/api/_endpoints/dispatch";
import { removeMember } from "../accounts/members";
import { scoreFiles } from "../evaluate/score-files";
import { readBenchmark } from "../formats/benchmark/read";
import { listPath } from "../formats/files";
import { folderWith, lines, refusal, zipOf } from "../formats/test-files";
import { awaitJob } from "../jobs/queue";
import { cellsCsv, readCells } from "../leaderboard/cells/read-cells";
import { tableOf, writeTable } from "../leaderboard/views/export";
import { figuresCsv } from "../leaderboard/views/figures-csv";
import { snapshotOf } from "../leaderboard/views/snapshot";
import { viewOf } from "../leaderboard/views/view";
import { findVoices, startAgreement } from "../review/agreement";
import { decide } from "../review/decide";
import { reportCell } from "../review/flags";
import { reviewQueue } from "../review/queue";
import { reviseGold } from "../review/revise";
import { summarize } from "../scoring";
import { db, newId } from "../store/client";
import { readResults } from "../store/results";
import { changeSubmission } from "../submissions/change";
import { invoicePredictions, invoices, writeInvoices } from "../testing/fixtures";
import { ANONYMOUS, boardOf, finishJobs, useServices } from "../testing/services";
import { aboutBenchmark } from "./about";
import { addVersion, copyDocuments, repeatVersion } from "./add-version";
import { download } from "./downloads";
import { startArchiveImport, startGenerating, startRemoteImport } from "./import-job";
import { newestVersion } from "./versions";

vi.mock("../accounts/session", () => ({
  currentViewer: async () => ({ account: null, address: "test" }),
}));

const { user, viewerOf, importFolder, scratch, submit } = useServices();

async function get(path) {
  const url = new URL(path, "http://site.test");
  const response = await dispatch(new Request(url), {
    params: { path: url.pathname.slice(1).split("/") },
  });
  return response.json();
}

async function newBoard(documents, options = {}) {
  const slug = options.slug ?? newId();
  const imported = await importFolder(writeInvoices(scratch(), documents), {
    screened: false,
    ...options,
    slug,
  });
  return { slug, ...imported };
}

const exactly = (documents) => lines(...documents.map(({ id, gold }) => ({ id, output: gold })));
const edited = (documents, change) => {
  const copy = structuredClone(documents);
  change(...copy.map(({ gold }) => gold));
  return copy;
};
const scoresOn = async (slug, query) =>
  Object.fromEntries(
    (await boardOf(slug, query)).shown.map(({ system, valueF1 }) => [system, valueF1]),
  );

let ann, bob, cat;
beforeAll(async () => {
  ann = await user("ann", true);
  bob = await user("bob", true);
  cat = await user("cat", true);
});

describe("a board", () => {
  const RUNS = {
    Shipper: { seed: "1", accuracy: { shipping: 0.95, banking: 0.6 }, costUsd: 0.2 },
    Banker: { seed: "2", accuracy: { shipping: 0.4, banking: 0.9 }, costUsd: 0.02 },
    "=Weak | one": { seed: "3", accuracy: 0.3 },
  };
  const ids = {};
  let folder;
  beforeAll(async () => {
    folder = writeInvoices(scratch());
    const slices = { "": { valueF1: 0.99, costPerPage: 1 }, "domain:banking": { valueF1: 0.01 } };
    const reported = {
      source: "A paper",
      results: [{ system: "Claimed", category: "Paper", slices }],
    };
    await importFolder(folder, { slug: "board", reported });
    await submit(
      ann,
      "board",
      { system: "shipper", publish: true },
      invoicePredictions({ seed: "0", accuracy: 1 }),
    );
    for (const [system, run] of Object.entries(RUNS))
      ids[system] = await submit(ann, "board", { system, publish: true }, invoicePredictions(run));
    await submit(bob, "board", { system: "Twin", publish: true }, invoicePredictions(RUNS.Banker));
  });

  test("the API, the stored results and the command's scorer give identical figures", async () => {
    const files = await listPath(folderWith({ "run.jsonl": invoicePredictions(RUNS.Shipper) }));
    const offline = await scoreFiles(readBenchmark(await listPath(folder)), files);
    const served = await get(`/submissions/${ids.Shipper}`);
    expect(served).toMatchObject({ signature: offline.signature, summary: offline.summary });
    expect(served.documents).toEqual(offline.documents);
    const scoring = await db().scoring.findFirst({ where: { submissionId: ids.Shipper } });
    expect(offline.summary).toEqual({
      ...summarize(await readResults(scoring.id)),
      confidence: null,
    });

    const slices = {
      "": () => true,
      "tag=domain:Banking": (at) => at % 2,
      "tag=length:long": (at) => at % 3 === 0,
      "tag=length:long&tag=domain:shipping": (at) => at % 6 === 0,
    };
    for (const [query, holds] of Object.entries(slices)) {
      const own = offline.documents.filter(({ id }) => holds(Number(id.split("-")[1])));
      const expected = summarize(own.map((result) => ({ ...result, pages: 2 })));
      const { entries } = await get(`/benchmarks/board/leaderboard?${query}`);
      expect(entries.find(({ system }) => system === "Shipper")).toMatchObject(expected);
      const { summary } = await get(`/submissions/${ids.Shipper}?${query}`);
      expect(summary).toEqual({ ...expected, confidence: null });
    }
  });

  test("has one row a system, ties that share a rank, and reported entries among the scored", async () => {
    const { shown } = await boardOf("board");
    expect(shown.map(({ system, rank, submissions }) => [system, rank, submissions])).toEqual([
      ["Claimed", 1, 0],
      ["Shipper", 2, 2],
      ["Banker", 3, 1],
      ["Twin", 3, 1],
      ["=Weak | one", 5, 1],
    ]);
    expect(shown[0]).toMatchObject({
      standing: "reported",
      publishedRank: 1,
      interval: null,
      rankRange: null,
    });
    expect(shown[4].rankRange).toEqual([5, 5]);
    expect((await scoresOn("board", { tag: "domain:banking" })).Claimed).toBe(0.01);
    expect(await scoresOn("board", { tag: ["domain:banking", "length:long"] })).not.toHaveProperty(
      "Claimed",
    );
  });

  test("weighs domains by a mix, each once", async () => {
    const [shipping, banking] = await Promise.all(
      ["shipping", "banking"].map((domain) => scoresOn("board", { tag: `domain:${domain}` })),
    );
    const mixed = await scoresOn("board", { mix: "shipping:1,banking:9" });
    expect(Object.keys(mixed)[0]).toBe("Banker");
    expect(mixed.Shipper).toBeCloseTo(0.1 * shipping.Shipper + 0.9 * banking.Shipper, 12);
    const [pair] = (await get(`/compare?ids=${ids.Banker},${ids.Shipper}&mix=shipping:1,banking:9`))
      .pairs;
    expect(pair.difference).toBeCloseTo(mixed.Banker - mixed.Shipper, 12);
    expect([pair.interval[0] > 0, pair.interval[1] > pair.difference, pair.p < 0.05]).toEqual([
      true,
      true,
      true,
    ]);
    for (const mix of ["banking:1,Banking:2", "banking:-1", "banking", "nowhere:1"])
      await expect(boardOf("board", { mix })).rejects.toMatchObject({ code: "bad_request" });
  });

  test("spreads a total cost", async () => {
    await changeSubmission(ann, ids["=Weak | one"], { totalCost: 0.048 });
    const { shown } = await boardOf("board");
    expect(shown.find(({ system }) => system === "=Weak | one")).toMatchObject({
      costSpread: true,
      costPerPage: expect.closeTo(0.001, 9),
    });
    await changeSubmission(ann, ids["=Weak | one"], { totalCost: null });
  });

  test("a total cost is shared with the documents that have no gold yet", async () => {
    const documents = invoices(4);
    const { slug } = await newBoard(
      documents.map((each, at) => ({ ...each, gold: at ? null : each.gold })),
    );
    const run = lines(
      ...documents.map(({ id, gold }, at) => ({ id, output: gold, pages: 1 + at })),
    );
    await submit(ann, slug, { system: "A", publish: true, totalCost: 20 }, run);
    expect((await boardOf(slug)).shown[0].costPerPage).toBe(2);
  });

  test("pages, sorts with unknowns last, and searches without changing ranks", async () => {
    const pages = await Promise.all(
      [0, 2, 4].map((at) => get(`/benchmarks/board/leaderboard?limit=2&offset=${at}`)),
    );
    expect(pages.map(({ nextOffset }) => nextOffset)).toEqual([2, 4, null]);
    expect(pages.flatMap(({ entries }) => entries)).toEqual(
      (await get("/benchmarks/board/leaderboard")).entries,
    );
    const byCost = async (dir) =>
      Object.keys(await scoresOn("board", { sort: "costPerPage", dir }));
    expect(await byCost("asc")).toEqual(["Banker", "Twin", "Shipper", "Claimed", "=Weak | one"]);
    expect(await byCost("desc")).toEqual(["Claimed", "Shipper", "Banker", "Twin", "=Weak | one"]);
    expect((await boardOf("board", { q: "TWI" })).shown).toMatchObject([
      { system: "Twin", rank: 3 },
    ]);
  });

  test("exports its figures, and a submitter's text as text", async () => {
    const board = await boardOf("board");
    const rows = parse(figuresCsv(board), { bom: true, columns: true });
    expect(rows.map(({ valueF1 }) => Number(valueF1))).toEqual(
      board.shown.map(({ valueF1 }) => valueF1),
    );
    expect(rows[4].system).toBe("'=Weak | one");
    expect(rows.map(({ signature }) => signature)).toEqual([
      "",
      ...Array(4).fill(board.standings.version.signature),
    ]);
    const table = tableOf(viewOf(snapshotOf(board)));
    expect(writeTable(table, "md")).toContain("| 5 | =Weak \\| one |");
    expect(writeTable(table, "tex")).toContain("5 & =Weak \\textbar{} one &");
  });
});

describe("cells", () => {
  const documents = invoices(1);
  let slug, short, wrong;
  beforeAll(async () => {
    ({ slug } = await newBoard(documents));
    const run = (system, change) =>
      submit(ann, slug, { system, publish: true }, exactly(edited(documents, change)));
    short = await run("Short", (gold) => gold.lines.splice(3));
    wrong = await run("Wrong", (gold) => (gold.vendor = "=Other"));
  });
  const windowOf = (ids, query) =>
    readCells(ANONYMOUS, slug, { document: documents[0].id, ids, offset: 0, limit: 100, ...query });
  const pathsOf = async (ids, query) => (await windowOf(ids, query)).rows.map(({ path }) => path);

  test("missing records are one row until they are expanded", async () => {
    const { rows, counts } = await windowOf([short], { verdict: "omitted" });
    expect(counts).toEqual([{ correct: 8, wrong: 0, omitted: 6, hallucinated: 0 }]);
    expect(rows).toMatchObject([
      { path: "lines[3]", group: { records: 3, cells: 6, lastPath: "lines[5]" } },
    ]);
    expect(await pathsOf([short], { verdict: "faulty", expand: true })).toHaveLength(6);
  });

  test("filters by path and page, and finds the window around a cell", async () => {
    expect(await pathsOf([], { search: "[2]" })).toEqual(["lines[2].item", "lines[2].amount"]);
    expect(await pathsOf([], { search: "lines[].item" })).toHaveLength(6);
    expect(await pathsOf([], { page: 1 })).toEqual(["vendor"]);
    const { offset, total, rows } = await windowOf([wrong], { around: 9, limit: 4 });
    expect([offset, total, rows.map(({ index }) => index)]).toEqual([8, 14, [8, 9, 10, 11]]);
  });

  test("sets several systems side by side", async () => {
    const { rows } = await windowOf([short, wrong], { verdict: "disagreement" });
    expect(rows.map(({ answers }) => answers.map(({ verdict }) => verdict).join())).toEqual([
      "correct,wrong",
      ...Array(6).fill("omitted,correct"),
    ]);
  });

  test("the CSV has every cell", async () => {
    const rows = parse(await text(await cellsCsv(ANONYMOUS, short)), { bom: true, columns: true });
    expect(rows.map(({ verdict }) => verdict)).toEqual([
      ...Array(8).fill("correct"),
      ...Array(6).fill("omitted"),
    ]);
    expect(rows.at(-1)).toMatchObject({ gold_path: "lines[5].amount", gold: "5", predicted: "" });
  });
});

describe("versions and imports", () => {
  const documents = invoices(3);

  test("a changed import makes a version, and the board switches only when all are rescored", async () => {
    const { slug, benchmarkId } = await newBoard(documents);
    for (const system of ["A", "B"])
      await submit(ann, slug, { system, publish: true }, exactly(documents));
    expect(await newBoard(documents, { slug })).toMatchObject({ number: 1, unchanged: true });

    // A submission that is still queued, and has no job, holds the switch back for as long as the
    // test likes.
    const after = await newestVersion(benchmarkId);
    const copies = await copyDocuments(after);
    const carried = { unchanged: [], moved: [], applied: [] };
    const held = await db().$transaction(async (tx) => {
      await addVersion(tx, benchmarkId, {
        ...after,
        documents: copies,
        changes: [],
        carried,
        after,
      });
      const scoring = await tx.scoring.findFirst({
        where: { version: { benchmarkId, number: 2 } },
      });
      return tx.job.delete({ where: { id: scoring.id } });
    });
    await finishJobs();
    expect((await boardOf(slug)).standings.version.number).toBe(1);
    await expect(boardOf(slug, { version: 2 })).rejects.toMatchObject({ code: "not_found" });
    await db().job.create({ data: held });
    await awaitJob(held.id);
    expect((await boardOf(slug)).standings.version.number).toBe(2);

    await newBoard(
      edited(documents, (gold) => (gold.total = 7)),
      { slug },
    );
    await finishJobs();
    expect((await scoresOn(slug)).A).toBeCloseTo((13 / 14 + 2) / 3, 12);
    expect(await scoresOn(slug, { version: 1 })).toEqual({ A: 1, B: 1 });
    expect((await aboutBenchmark(ANONYMOUS, slug)).versions[0]).toMatchObject({
      number: 3,
      status: "live",
      changes: [
        { document: documents[0].id, path: "total", kind: "value", before: 1000, after: 7 },
      ],
    });
  });

  const importZip = async (slug, bytes) =>
    awaitJob(
      await startArchiveImport(
        ann,
        { slug },
        await listPath(folderWith({ "benchmark.zip": bytes })),
      ),
    );

  test("an exported version imports back, through a job, to the same scores", async () => {
    const { slug } = await newBoard(documents);
    await reportCell(ann, slug, {
      document: documents[0].id,
      path: "vendor",
      note: "Also known otherwise",
    });
    const [{ id: flag }] = (await reviewQueue(ann, slug, "open")).items;
    await decide(ann, slug, { flag, choice: "alternate", text: "Acme" });
    await reviseGold(ann, slug);
    const zip = await buffer(await download(ANONYMOUS, slug, "sidecars.zip"));
    expect(await importZip("again", zip)).toMatchObject({ status: "done" });

    const run = invoicePredictions({ seed: "1", accuracy: 0.7 }, documents).replace(
      /"vendor":"[^"]*"/,
      '"vendor":"Acme"',
    );
    const results = [];
    for (const each of [slug, "again"])
      results.push(
        await get(`/submissions/${await submit(ann, each, { system: "A", publish: true }, run)}`),
      );
    expect(results[1].documents).toEqual(results[0].documents);
    expect(results[1].summary).toEqual(results[0].summary);
  });

  test("a failed import says why and leaves nothing", async () => {
    const counts = () =>
      Promise.all([db().benchmark.count(), db().version.count(), db().document.count()]);
    const before = await counts();
    const good = { data_schema: { properties: { a: {} } }, expected_output: {} };
    for (const slug of ["broken", "board"]) {
      const job = await importZip(
        slug,
        await zipOf({ "g/a.test.json": good, "g/b.test.json": "{" }),
      );
      expect(job).toMatchObject({
        status: "failed",
        error: expect.stringContaining("b.test.json"),
      });
    }
    expect(await counts()).toEqual(before);
  });

  test("a generated benchmark is hidden, and stays so when imported again", async () => {
    const job = await awaitJob(await startGenerating(ann, { slug: "made", documents: "1" }));
    expect(job).toMatchObject({ status: "done" });
    expect(await get("/benchmarks/made")).toMatchObject({ hidden: true, documents: 1 });
    await newBoard(documents, { slug: "made", replace: true });
    expect(await get("/benchmarks/made")).toMatchObject({ hidden: true, documents: 3 });
    expect((await aboutBenchmark(ANONYMOUS, "made")).versions[0]).toMatchObject({
      changes: [],
      note: "",
    });
  });

  test("a remote import comes from its source's stand-in", async () => {
    const sha = "a".repeat(40);
    const sidecar = readFileSync(
      join(writeInvoices(scratch(), documents), `${documents[0].id}.test.json`),
    );
    const bodies = {
      "/repos/acme/forms/commits/HEAD": sha,
      [`/repos/acme/forms/zipball/${sha}`]: await zipOf({
        "acme-forms-aaaaaaa/g/one.test.json": sidecar,
      }),
    };
    const server = createServer(({ url }, response) =>
      response.writeHead(bodies[url] ? 200 : 404).end(bodies[url]),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    vi.stubEnv("GITHUB_API_URL", `http://127.0.0.1:${server.address().port}`);
    vi.stubEnv("GITHUB_TOKEN", "");
    onTestFinished(() => (server.close().closeAllConnections(), void vi.unstubAllEnvs()));

    const install = async (source) =>
      awaitJob(await startRemoteImport(ann, { slug: "remote", source }));
    await expect(install("github:../forms")).rejects.toThrow(/is not a source/);
    expect(await install("github:acme/absent")).toMatchObject({ status: "failed" });
    expect(await install("github:acme/forms")).toMatchObject({ status: "done" });
    expect((await get("/benchmarks/remote/documents")).documents).toMatchObject([{ id: "g/one" }]);
  });
});

describe("review", () => {
  const truth = invoices(2);
  const [FIRST, SECOND] = truth.map(({ id }) => id);
  const queue = async (slug, viewer = ann) => (await reviewQueue(viewer, slug, "all")).items;
  const places = async (slug) =>
    (await queue(slug)).map(({ document, path }) => `${document} ${path}`).sort();
  const decideOn = async (viewer, slug, path, decision) =>
    decide(viewer, slug, {
      flag: (await queue(slug)).find((item) => item.path === path).id,
      ...decision,
    });
  const report = (slug, path, document = FIRST) =>
    reportCell(ann, slug, { document, path, note: "Doubtful" });
  const goldAt = async (slug, path, document = FIRST) =>
    (await readCells(ann, slug, { document, ids: [], path, offset: 0, limit: 1 })).rows[0].gold;

  async function audited(documents, runs = [truth, truth, truth]) {
    const { slug } = await newBoard(documents);
    for (const [at, viewer] of [ann, bob, cat].entries())
      await submit(viewer, slug, { system: viewer.account.name, publish: true }, exactly(runs[at]));
    await awaitJob(await startAgreement(ann, slug));
    return slug;
  }

  test("an account is one voice, and a private run speaks only if allowed, without its name", async () => {
    const { slug, benchmarkId } = await newBoard(truth);
    await submit(ann, slug, { system: "Old", publish: true }, exactly(truth));
    await submit(ann, slug, { system: "New", publish: true }, exactly(truth));
    await submit(bob, slug, { system: "Silent" }, exactly(truth));
    await submit(cat, slug, { system: "Secret", sharesAnswers: true }, exactly(truth));
    expect((await findVoices(benchmarkId)).map(({ name }) => name)).toEqual([
      "Private run 1",
      "New",
    ]);
  });

  test("what reviewers agree on makes a version, and what they do not stays open", async () => {
    const slug = await audited(
      edited(truth, (gold) => Object.assign(gold, { total: 1, vendor: "Wrong" })),
    );
    expect(await places(slug)).toEqual([`${FIRST} total`, `${FIRST} vendor`]);
    await expect(reviseGold(ann, slug)).rejects.toMatchObject(
      refusal("conflict", /nothing to make/),
    );
    await decideOn(ann, slug, "total", { choice: "candidate", candidate: 0 });
    await decideOn(bob, slug, "total", { choice: "value", text: " 1000.0" });
    await decideOn(ann, slug, "vendor", { choice: "keep" });
    await decideOn(bob, slug, "vendor", { choice: "blank" });
    expect((await reviewQueue(ann, slug, "open")).counts).toMatchObject({
      total: 0,
      seenTwice: 2,
      agreed: 1,
    });
    expect((await goldAt(slug, "total")).text).toBe("1");

    expect(await reviseGold(ann, slug)).toBe(2);
    expect(await queue(slug)).toMatchObject([
      { path: "vendor", decided: "keep the ground truth", dissent: ["mark blank"] },
    ]);
    await finishJobs();
    expect(await goldAt(slug, "total")).toMatchObject({
      text: "1000",
      established: "verified by ann and bob",
    });
    expect((await scoresOn(slug)).ann).toBeGreaterThan((await scoresOn(slug, { version: 1 })).ann);

    await decideOn(bob, slug, "vendor", { choice: "keep" });
    await reviseGold(ann, slug);
    await finishJobs();
    await awaitJob(await startAgreement(ann, slug));
    expect(await queue(slug)).toEqual([]);
  });

  test("a flag shows where the gold has the cell, and its record", async () => {
    const slug = await audited(
      edited(truth, (gold) => ((gold.vendor = "Wrong"), (gold.lines[1].amount = 9))),
    );
    expect(
      Object.fromEntries((await queue(slug)).map(({ path, surroundings }) => [path, surroundings])),
    ).toEqual({
      vendor: { places: [{ page: 1, bbox: [0.1, 0.1, 0.3, 0.02] }] },
      "lines[1].amount": { places: [], record: '{"item":"GOLDEN part 0-1","amount":9}' },
    });
  });

  test("only those who are still reviewers have a say", async () => {
    const { slug, benchmarkId } = await newBoard(truth);
    const userId = (await user("rex")).account.id;
    await db().membership.create({ data: { benchmarkId, userId, role: "reviewer" } });
    for (const path of ["total", "vendor"]) {
      await report(slug, path);
      await decideOn(await viewerOf("rex"), slug, path, { choice: "blank" });
    }
    await decideOn(ann, slug, "total", { choice: "value", text: "7" });
    expect((await reviewQueue(ann, slug, "disputed")).items).toMatchObject([{ path: "total" }]);
    expect((await reviewQueue(ann, slug, "all", 1)).items).toHaveLength(1);

    await removeMember(ann, slug, userId);
    await reviseGold(ann, slug);
    expect([(await goldAt(slug, "total")).text, (await goldAt(slug, "vendor")).text]).toEqual([
      "7",
      '"GOLDEN vendor 0"',
    ]);
  });

  test("an import undoes verified gold only when told to", async () => {
    const { slug } = await newBoard(truth);
    await report(slug, "total");
    await decideOn(ann, slug, "total", { choice: "value", text: "7" });
    await reviseGold(ann, slug);
    await expect(newBoard(truth, { slug })).rejects.toMatchObject(
      refusal("conflict", /would undo .* 1 document/),
    );
    expect((await goldAt(slug, "total")).text).toBe("7");
    await newBoard(truth, { slug, discardReviews: true });
    expect((await goldAt(slug, "total")).text).toBe("1000");
  });

  test("a dismissed record stays dismissed when its document is corrected", async () => {
    const slug = await audited(
      edited(truth, (gold) => ((gold.total = 1), gold.lines.splice(2, 1))),
    );
    await decideOn(ann, slug, "lines[2]", { choice: "remove record" });
    await decideOn(ann, slug, "total", { choice: "candidate", candidate: 0 });
    await reviseGold(ann, slug);
    await finishJobs();
    await awaitJob(await startAgreement(ann, slug));
    expect((await reviewQueue(ann, slug, "open")).items).toEqual([]);
  });

  test("every open cell of a draft is flagged, however many", async () => {
    const rows = (voice) =>
      Array.from({ length: 520 }, (_, at) => ({ item: `part ${at}`, amount: 3 * at + voice }));
    const runs = [0, 1, 2].map((voice) => edited(truth, (_, gold) => (gold.lines = rows(voice))));
    const slug = await audited([truth[0], { ...truth[1], gold: null }], runs);
    expect((await reviewQueue(ann, slug, "open")).counts.total).toBe(520);
  });

  test("the schema, not the doubted gold, says what a typed value is", async () => {
    const { slug } = await newBoard(
      edited(truth, (gold) => Object.assign(gold, { total: "12", vendor: 5 })),
    );
    const typed = async (path, text) => {
      await report(slug, path);
      await decideOn(ann, slug, path, { choice: "value", text });
      return (await queue(slug)).find((item) => item.path === path).decided;
    };
    expect(await typed("total", "13")).toBe("set 13");
    for (const text of ["02134", "90210", "[redacted] Ltd", "true", '"Best" Foods'])
      expect(await typed("vendor", text)).toBe(`set ${JSON.stringify(text)}`);
    for (const text of ["1,200", '"13"', "1e999", "{"])
      await expect(typed("total", text)).rejects.toMatchObject({ code: "bad_request" });
  });

  test("a cell can be reported whose path is part of many others'", async () => {
    const row = { type: "object", properties: { total: { type: "number" } } };
    const schema = {
      type: "object",
      properties: { rows: { type: "array", items: row }, ...row.properties },
    };
    const gold = { rows: Array.from({ length: 300 }, (_, total) => ({ total })), total: 9 };
    const folder = folderWith({ "g/a.test.json": { data_schema: schema, expected_output: gold } });
    await importFolder(folder, { slug: "long" });
    await report("long", "total", "g/a");
    expect(await queue("long")).toMatchObject([{ path: "total", gold: "9" }]);
  });

  test("removing a missing record dismisses it, and spares the record in its place", async () => {
    const slug = await audited(edited(truth, (gold) => gold.lines.splice(2, 1)));
    await decideOn(ann, slug, "lines[2]", { choice: "remove record" });
    await expect(reviseGold(ann, slug)).rejects.toMatchObject({ code: "conflict" });
    await decideOn(ann, slug, "lines[2]", { choice: "candidate", candidate: 0 });
    await reviseGold(ann, slug);
    await finishJobs();
    expect((await scoresOn(slug)).ann).toBe(1);
  });

  test("open flags and their reviews follow their records through every kind of version", async () => {
    const { slug, benchmarkId } = await newBoard(truth);
    for (const path of ["lines[0].item", "lines[0].amount", "lines[4].amount", "vendor"])
      await report(slug, path);
    await report(slug, "total", SECOND);
    await decideOn(ann, slug, "lines[0].item", { choice: "remove record" });
    await decideOn(ann, slug, "lines[4].amount", { choice: "value", text: "44" });
    await decideOn(bob, slug, "lines[4].amount", { choice: "keep" });
    await reviseGold(ann, slug);
    const open = [`${SECOND} total`, `${FIRST} lines[3].amount`, `${FIRST} vendor`];
    expect(await places(slug)).toEqual(open);
    await repeatVersion(await newestVersion(benchmarkId), null, "Another scorer");
    expect(await places(slug)).toEqual(open);

    // The import turns the list round, and mends the vendor itself.
    await newBoard(
      edited(truth, (gold) =>
        Object.assign(gold, { vendor: "Mended", lines: gold.lines.reverse() }),
      ),
      { slug, discardReviews: true },
    );
    expect(await places(slug)).toEqual([`${SECOND} total`, `${FIRST} lines[1].amount`]);
    await decideOn(bob, slug, "lines[1].amount", { choice: "value", text: "44" });
    await reviseGold(ann, slug);
    expect((await goldAt(slug, "lines[1].item")).text).toBe('"GOLDEN part 0-4"');
    expect((await goldAt(slug, "lines[1].amount")).text).toBe("44");
  });

  test("a document without gold is drafted, and joins a version once its open cells are settled", async () => {
    const runs = [1, 2, 3].map((total) => edited(truth, (_, gold) => (gold.total = total)));
    const slug = await audited([truth[0], { ...truth[1], gold: null }], runs);
    expect(await queue(slug)).toMatchObject([{ document: SECOND, path: "total", source: "draft" }]);
    await expect(reviseGold(ann, slug)).rejects.toMatchObject({ code: "conflict" });
    expect((await boardOf(slug)).slice.positions).toHaveLength(1);

    await decideOn(ann, slug, "total", { choice: "value", text: "2" });
    await reviseGold(ann, slug);
    await finishJobs();
    expect(await scoresOn(slug)).toEqual({
      bob: 1,
      ann: (1 + 13 / 14) / 2,
      cat: (1 + 13 / 14) / 2,
    });
    expect((await goldAt(slug, "vendor", SECOND)).established).toBe("agreed");
  });
});
