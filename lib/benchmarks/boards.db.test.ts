import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { dispatch } from "@/app/api/_endpoints/dispatch";
import { scoreFiles } from "../evaluate/score-files";
import { readBenchmark } from "../formats/benchmark/read";
import { listPath } from "../formats/disk/files";
import { folderWith, lines, zipOf } from "../formats/test-files";
import { awaitJob } from "../jobs/queue";
import { cellsCsv, readCells } from "../leaderboard/cells/read-cells";
import { tableOf, writeTable } from "../leaderboard/views/export";
import { figuresCsv } from "../leaderboard/views/figures-csv";
import { snapshotOf } from "../leaderboard/views/snapshot";
import { viewOf } from "../leaderboard/views/view";
import { reportCell } from "../truth/report";
import { summarize } from "../scoring";
import { db, newId } from "../store/client";
import { readResults } from "../store/results";
import { changeSubmission } from "../submissions/change";
import { invoicePredictions, invoices, writeInvoices } from "../testing/fixtures";
import { ANONYMOUS, boardOf, finishJobs, useServices } from "../testing/services";
import { aboutBenchmark } from "./about";
import { applyPlan } from "../changes/apply";
import { planChange } from "../changes/plan";
import { download } from "./downloads";
import { answerTo, applied, questionsIn } from "../testing/changes";
import { generateHidden, importArchive, importRemote, takeDecisions } from "../changes/requests";

vi.mock("../accounts/session", () => ({
  currentViewer: async () => ({ account: null, address: "test" }),
}));

const { user, importFolder, scratch, submit } = useServices();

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

let ann, bob;
beforeAll(async () => {
  ann = await user("ann", true);
  bob = await user("bob", true);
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
    expect(shown.map(({ system, rank }) => [system, rank])).toEqual([
      ["Claimed", 1],
      ["Shipper", 2],
      ["Banker", 3],
      ["Twin", 3],
      ["=Weak | one", 5],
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
    expect(await newBoard(documents, { slug })).toMatchObject({ number: 1, version: undefined });

    // A submission that is still queued, and has no job, holds the switch back for as long as the
    // test likes.
    const files = await listPath(writeInvoices(scratch(), documents));
    const options = { hidden: false, membersOnly: false };
    const asked = { slug, request: { kind: "import", options }, by: ann.account, isShown: false };
    const [limit] = await listPath(folderWith({ "benchmark.json": { timeLimitSeconds: 999 } }));
    const plan = await planChange({
      ...asked,
      files: async () => [...files.filter(({ name }) => name !== limit.name), limit],
      step: () => () => {},
    });
    let held;
    await applyPlan(ann, plan, async (tx) => {
      const scoring = await tx.scoring.findFirst({
        where: { version: { benchmarkId, number: 2 } },
      });
      held = await tx.job.delete({ where: { id: scoring.id } });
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
      await importArchive(ann, { slug }, await listPath(folderWith({ "benchmark.zip": bytes })), {
        automatic: true,
      }),
    );

  test("an exported version imports back, through a job, to the same scores", async () => {
    const { slug } = await newBoard(documents);
    await reportCell(ann, slug, {
      document: documents[0].id,
      path: "vendor",
      note: "Also known otherwise",
    });
    const [question] = await questionsIn(ann, slug, "open");
    await answerTo(ann, slug, question, { alternate: "Acme" });
    await applied(ann, takeDecisions(ann, slug));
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
    const job = await awaitJob(await generateHidden(ann, { slug: "made", documents: "1" }));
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
      awaitJob(await importRemote(ann, { slug: "remote", source }, { automatic: true }));
    await expect(install("github:../forms")).rejects.toThrow(/is not a source/);
    expect(await install("github:acme/absent")).toMatchObject({ status: "failed" });
    expect(await install("github:acme/forms")).toMatchObject({ status: "done" });
    expect((await get("/benchmarks/remote/documents")).documents).toMatchObject([{ id: "g/one" }]);
  });
});
