import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { OPERATOR } from "../accounts/viewer";
import { setVisibility, updateBenchmark } from "../benchmarks/manage";
import { withUnpacked } from "../formats/disk/archives";
import { listPath, readBytes } from "../formats/disk/files";
import { tableOf } from "../leaderboard/views/export";
import { viewOf } from "../leaderboard/views/view";
import { replaceReported } from "../benchmarks/reported";
import { db, newId } from "../store/client";
import { compress, decompress, jsonBytes, unpackJson } from "../store/packing";
import { changeSubmission } from "../submissions/change";
import { deleteAccount } from "../submissions/delete-account";
import { moderateSubmission } from "../submissions/moderate";
import { invoicePredictions, invoices, writeInvoices } from "../testing/fixtures";
import { notePredictions, writeNotes } from "../testing/notes";
import { ANONYMOUS, boardOf, finishJobs, useServices } from "../testing/services";
import { cli } from "../testing/site";
import { downloadCitation } from "./archive";
import { citeQuerySchema, createCitation } from "./create";
import { readCitation } from "./read";
import { readmeOf } from "./readme";
import { reportCitation } from "./report";

const { user, importFolder, scratch, submit } = useServices({ EXTRACTBENCH_RATE_FACTOR: "100" });

let admin, ann;
beforeAll(async () => {
  admin = await user("admin", true);
  ann = await user("ann");
});
afterEach(() => void vi.unstubAllEnvs());

async function load(slug, { documents = invoices(), info = {}, ...options } = {}) {
  const folder = writeInvoices(scratch(), documents);
  writeFileSync(join(folder, "benchmark.json"), JSON.stringify(info));
  await importFolder(folder, { slug, screened: false, ...options });
  await finishJobs();
  return slug;
}

const answers = (seed, accuracy) => invoicePredictions({ seed, accuracy });
const publish = (slug, system, accuracy, details = {}, owner = ann) =>
  submit(owner, slug, { system, publish: true, ...details }, answers(system, accuracy));
const cite = (slug, query = {}, viewer = ANONYMOUS) =>
  createCitation(viewer, slug, citeQuerySchema.parse(query));
const reportOf = async (id, viewer = ANONYMOUS) => reportCitation(await readCitation(viewer, id));

async function unzip(id, viewer = ANONYMOUS) {
  const folder = scratch();
  writeFileSync(`${folder}.zip`, await buffer(await downloadCitation(viewer, id)));
  const texts = await withUnpacked(await listPath(`${folder}.zip`), async (files) =>
    Object.fromEntries(files.map((file) => [file.name, readBytes(file).toString()])),
  );
  for (const [name, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return { folder, texts, names: Object.keys(texts).sort() };
}

/** Runs each command of the archive's README, and sets what it prints against the ranking. */
async function expectToScoreAlike(id, runs) {
  const { folder, texts } = await unzip(id);
  const { places } = JSON.parse(readFileSync(join(folder, "ranking.json")));
  const commands = [...texts["README.md"].matchAll(/^extractbench score (\S+) (\S+)$/gm)];
  expect(commands).toHaveLength(runs);
  for (const [at, [, ...paths]] of commands.entries()) {
    const printed = await cli({}, "score", ...paths.map((path) => join(folder, path)), "--json");
    const { confidence, ...summary } = JSON.parse(printed).summary;
    expect(confidence).toBeNull();
    expect(places[at].entry).toMatchObject(summary);
  }
  return places;
}

test("a citation holds the board's view, and nothing that happens later changes it", async () => {
  const slug = await load(newId());
  const first = await publish(slug, "First", 0.9, { totalCost: 3 });
  await publish(slug, "Second", 0.6, { pagePrice: 0.01 });
  const view = { tag: "domain:banking" };
  const id = await cite(slug, view);
  const before = await reportOf(id);
  const archive = await unzip(id);
  expect((await boardOf(slug, view)).shown).toMatchObject(before.places.map(({ entry }) => entry));
  expect(before.places[0].entry.interval).toHaveLength(2);
  expect(await cite(slug, { tag: "domain:Banking", version: 1 }, ann)).toBe(id);
  expect(await cite(slug)).not.toBe(id);

  await publish(slug, "Second", 0.99);
  await publish(slug, "Third", 0.95);
  await changeSubmission(ann, first, { organisation: "Other", totalCost: 900 });
  await moderateSubmission(admin, first, { decision: "rescore" });
  await updateBenchmark(admin, slug, { name: "Renamed", description: "", dailyQuota: null });
  await load(slug, { documents: invoices().slice(3), replace: true });
  expect((await boardOf(slug)).standings.version.number).toBe(2);
  expect(await reportOf(id)).toEqual(before);
  expect((await unzip(id)).texts).toEqual(archive.texts);
  expect(await cite(slug, view)).not.toBe(id);

  await changeSubmission(ann, first, { system: "First, renamed" });
  expect((await reportOf(id)).places[0].entry.system).toBe("First");
});

test("reported figures, and a paper's table, outlast a refresh of their source", async () => {
  const slug = await load(newId());
  const { id: benchmarkId } = await db().benchmark.findUnique({ where: { slug } });
  const replace = (system, figures, rules) =>
    db().$transaction((tx) =>
      replaceReported(tx, benchmarkId, {
        source: "a table",
        rules,
        results: [{ system, category: null, slices: { "": figures } }],
      }),
    );
  await replace("Ranked", { valueF1: 0.8 });
  await publish(slug, "Run", 0.5);
  const ids = [await cite(slug)];
  await replace("Paper", { passRate: 0.3 }, { figure: "passRate", measure: "Their own." });
  ids.push(await cite(slug, { table: "paper" }));
  await db().system.deleteMany({ where: { reported: { some: { benchmarkId } } } });
  const [mixed, paper] = await Promise.all(ids.map((id) => reportOf(id)));
  expect(mixed.places).toMatchObject([
    { rank: 1, score: 0.8, entry: { system: "Ranked", source: "a table" } },
    { rank: 2, entry: { system: "Run" } },
  ]);
  expect(paper).toMatchObject({
    rankBy: "passRate",
    signature: null,
    places: [{ rank: 1, score: 0.3 }],
  });
});

test("only a rank and a score are left of a run that is withdrawn, hidden or deleted", async () => {
  const slug = await load(newId());
  const bob = await user("bob");
  const withdrawn = await publish(slug, "Gone-withdrawn", 0.9);
  const hidden = await publish(slug, "Gone-hidden", 0.8);
  await publish(slug, "Gone-deleted", 0.7, { organisation: "Gone Ltd" }, bob);
  await publish(slug, "Stays", 0.6);
  const id = await cite(slug);
  const searched = await cite(slug, { q: "Gone-del" });
  const { places } = await reportOf(id);
  expect((await reportOf(searched)).view).toContain("matching “Gone-del”");

  await changeSubmission(ann, withdrawn, { published: false });
  await moderateSubmission(admin, hidden, { decision: "hide" });
  await deleteAccount(bob, { email: "bob@example.com" });
  const left = places.map((place, at) =>
    at < 3 ? { ...place, withdrawn: true, entry: null } : place,
  );
  for (const viewer of [ANONYMOUS, ann, admin])
    expect((await reportOf(id, viewer)).places).toEqual(left);
  const { texts, names } = await unzip(id);
  expect(names.filter((name) => name.startsWith("predictions"))).toEqual([
    "predictions/4-stays.jsonl",
  ]);
  expect(JSON.stringify([texts, await reportOf(searched)])).not.toMatch(/gone/i);
  const { frozen, runs } = await db().citation.findUnique({
    where: { id },
    include: { runs: true },
  });
  const stored = [frozen, ...runs.map((run) => run.frozen)].map(decompress).join();
  expect(stored).toContain("Stays");
  expect(stored).not.toMatch(/Gone-deleted|Gone Ltd/i);

  await changeSubmission(ann, withdrawn, { published: true });
  expect((await reportOf(id)).places[0]).toEqual(places[0]);
});

describe("`score` on the archive gives the ranking's figures", () => {
  test("for a slice, with and without a time limit, with a total cost or a page price", async () => {
    const slug = await load(newId(), { info: { timeLimitSeconds: 2 } });
    const records = answers("uneven", 0.9)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    records[1].latency_ms = 9000;
    records[3] = { id: records[3].id, error: "SECRET key refused", latency_ms: 10 };
    records[5].output = '{"vendor": ';
    const uneven = records
      .toSpliced(7, 1)
      .map((record) => JSON.stringify(record))
      .join("\n");
    await submit(ann, slug, { system: "Uneven", publish: true, totalCost: 7 }, uneven);
    await publish(slug, "Priced", 0.3, { pagePrice: 0.013 });

    const id = await cite(slug, { tag: "domain:banking" });
    const [timed] = await expectToScoreAlike(id, 2);
    const [untimed] = await expectToScoreAlike(
      await cite(slug, { tag: "domain:banking", untimed: true }),
      2,
    );
    expect(timed.entry).toMatchObject({ documents: 12, attempted: 11, costSpread: true });
    expect(untimed.score).toBeGreaterThan(timed.score);
    const { texts } = await unzip(id);
    expect(JSON.stringify(texts)).not.toMatch(/SECRET|shipping/);
    expect(texts["documents/1-uneven.csv"]).toMatch(/^banking\/invoice-1,.*,late,true,0,/m);
  });

  test("under the declared rules", async () => {
    const slug = newId();
    await importFolder(writeNotes(scratch()), { slug, screened: false });
    const content = notePredictions({ first: { code: "b" }, second: { rows: [] } });
    await submit(ann, slug, { system: "Notes", publish: true }, content);
    const [{ entry }] = await expectToScoreAlike(await cite(slug), 1);
    expect(entry.passRate).toBeGreaterThan(0);
    expect(entry.passRate).toBeLessThan(1);
  });

  test("and the README says where it cannot", async () => {
    const slug = await load(newId());
    await publish(slug, "Own", 0.9);
    const id = await publish(slug, "Theirs", 0.5);
    await db().submission.update({ where: { id }, data: { source: "their repository" } });
    const cited = await cite(slug, { mix: "banking:3,shipping:1" });
    const { texts, names } = await unzip(cited);
    expect(names.filter((name) => name.includes("theirs"))).toEqual(["documents/2-theirs.csv"]);
    expect(texts["README.md"]).toMatch(/weighs domains \(domain:banking × 3[^]*their repository/);
    expect(texts["README.md"]).not.toMatch(/A judge|made by scorer/);
    const citation = await readCitation(ANONYMOUS, cited);
    const version = { ...citation.version, judge: "openai:model", scorer: "1" };
    expect(readmeOf({ ...citation, version })).toMatch(
      /A judge \(openai:model\)[^]*made by scorer 1/,
    );
  });
});

test("a members-only board cannot be cited, and closing a board closes its citations", async () => {
  const slug = await load(newId());
  await publish(slug, "Run", 0.7);
  const id = await cite(slug);
  await setVisibility(admin, slug, { visibility: "members" });
  const refusal = { code: "not_found" };
  await expect(cite(slug, {}, admin)).rejects.toMatchObject(refusal);
  await expect(readCitation(ann, id)).rejects.toMatchObject(refusal);
  await expect(downloadCitation(ANONYMOUS, id)).rejects.toMatchObject(refusal);
  expect((await reportOf(id, admin)).places).toHaveLength(1);
});

test("hidden answers give only what their board gives, even if hidden after the citing", async () => {
  const slug = await load(newId());
  await publish(slug, "One", 0.83, { totalCost: 1 });
  await publish(slug, "Two", 0.61);
  const view = { tag: "domain:banking", columns: "by:length,perfectRate", x: "costPerCorrect" };
  const early = await cite(slug, view);
  const narrow = [await cite(slug, { tag: "length:long" }), await cite(slug, { mix: "banking:1" })];
  await load(slug, { hidden: true, replace: true });

  const { shown } = await boardOf(slug, { tag: view.tag });
  for (const id of [early, await cite(slug, view)]) {
    const { places } = await reportOf(id, admin);
    expect(places.map(({ score }) => score)).toEqual(shown.map(({ valueF1 }) => valueF1));
    const figures = places.map(({ entry }) => ({ ...entry, rankRange: null, attempts: null }));
    expect(shown.map((entry) => ({ ...entry, rankRange: null, attempts: null }))).toMatchObject(
      figures,
    );
  }
  expect(await readCitation(admin, early)).toMatchObject({ groups: [], metrics: [], chart: null });
  for (const id of narrow)
    expect(await reportOf(id)).toMatchObject({ concealed: "withheld", places: [] });
  for (const id of [early, await cite(slug), ...narrow])
    expect((await unzip(id, admin)).names).toEqual(["README.md", "citation.bib", "ranking.json"]);
});

test("a name stays text in BibTeX", async () => {
  const slug = await load(newId(), { name: "R&D} 100% \\input{x é" });
  await publish(slug, "Run", 0.7);
  expect((await reportOf(await cite(slug))).bibtex).toContain(
    String.raw`title = {{R\&D\textbraceright{} 100\% \textbackslash{}input\textbraceleft{}x \'{e} ranking}},`,
  );
});

test("new citations are limited, for visitors together too, and existing ones stay to be had", async () => {
  const slug = await load(newId());
  await expect(cite(slug, {}, OPERATOR)).rejects.toThrow(/nothing to cite/);
  await publish(slug, "Run", 0.7);
  await db().rateLimit.deleteMany();
  // Two new citations each, and 15 for all visitors.
  vi.stubEnv("EXTRACTBENCH_RATE_FACTOR", "0.05");
  const citeAs = (address, weight) =>
    cite(slug, { mix: `banking:${weight}` }, { account: null, address });
  const id = await citeAs("a", 1);
  await citeAs("a", 2);
  await expect(citeAs("a", 3)).rejects.toThrow(/Too many new citations\./);
  for (let weight = 3; weight <= 15; weight++) await citeAs(`b${weight}`, weight);
  await expect(citeAs("c", 16)).rejects.toThrow(/without signing in/);
  expect(await citeAs("c", 1)).toBe(id);
  await expect(cite(slug, { mix: "banking:16" }, ann)).resolves.toHaveLength(16);
});

test("a citation that was stored in the first format opens with the same table", async () => {
  const slug = await load(newId());
  await publish(slug, "Kept", 0.9, { totalCost: 3 });
  const id = await cite(slug, { q: "kept" });
  const before = viewOf(await readCitation(ANONYMOUS, id));

  const without = (value, ...keys) =>
    Object.fromEntries(Object.entries(value).filter(([key]) => !keys.includes(key)));
  const ranking = unpackJson((await db().citation.findUnique({ where: { id } })).frozen);
  const row = unpackJson((await db().citedRun.findFirst({ where: { citationId: id } })).frozen);
  const entry = without(row.entry, "uncited", "repeats", "repeatRange");
  const oldRow = { ...without(row, "confidence"), entry, onChart: true, onFrontier: true };
  const outside = {
    ...oldRow,
    entry: { ...entry, system: "Outside the filter", submissionId: null },
  };
  const oldRanking = {
    ...without(ranking, "confidence", "sorting", "leftOut"),
    $version: 1,
    groups: ranking.groups.map(({ label }) => label),
    places: [...ranking.places, { rank: 2, score: 0.5, listed: false, row: outside }],
  };
  await db().citation.update({ where: { id }, data: { frozen: compress(jsonBytes(oldRanking)) } });
  await db().citedRun.updateMany({
    where: { citationId: id },
    data: { frozen: compress(jsonBytes(oldRow)) },
  });

  const after = viewOf(await readCitation(ANONYMOUS, id));
  expect(tableOf(after).rows).toEqual(tableOf(before).rows);
  expect(tableOf(after).header).toContain("Banking");
  expect(after.chart).toEqual(before.chart);
});
