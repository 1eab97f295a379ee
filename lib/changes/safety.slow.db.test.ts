// Nothing that is asked for is lost, and nothing that is private or removed is given out.
import { readChoice } from "../advice/choice";
import { choiceQuerySchema } from "../advice/query";
import { sentenceOf } from "../advice/words";
import { tableOf } from "../leaderboard/views/export";
import { highlightsOf } from "../leaderboard/views/highlights";
import { snapshotOf } from "../leaderboard/views/snapshot";
import { viewOf } from "../leaderboard/views/view";
import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { buffer, text } from "node:stream/consumers";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { findBenchmark } from "../accounts/access";
import { removeMember } from "../accounts/members";
import { copiesOf } from "../benchmarks/copies";
import { download } from "../benchmarks/downloads";
import { fieldSetsOf } from "../benchmarks/field-sets";
import { setVisibility } from "../benchmarks/manage";
import { reportedTableOf } from "../benchmarks/reported";
import { storedBytes } from "../benchmarks/storage";
import { documentsOf, findDocument, findVersion } from "../benchmarks/versions";
import { withUnpackedAnswers } from "../formats/disk/archives";
import { listPath, readBytes } from "../formats/disk/files";
import { seedBoards } from "../install/seed";
import { awaitJob } from "../jobs/queue";
import { cellsCsv, readCells } from "../leaderboard/cells/read-cells";
import { exportEverything } from "../leaderboard/views/export-everything";
import { db, pool } from "../store/client";
import { decompress } from "../store/packing";
import { listOutputs } from "../submissions/outputs";
import { changeSubmission } from "../submissions/change";
import { answerTo, applied, planned } from "../testing/changes";
import { invoices, writeInvoices } from "../testing/fixtures";
import { ownBenchmark } from "../testing/own-benchmark";
import { ANONYMOUS, boardOf, finishJobs, useServices } from "../testing/services";
import { until } from "../testing/until";
import { outlookFor } from "../truth/state";
import { admitFiles } from "./admit";
import { acceptChange, proposeChange, replanChange } from "./propose";
import { openChanges } from "./read";
import * as requests from "./requests";

const services = useServices({ EXTRACTBENCH_RATE_FACTOR: "10" });

const row = { type: "object", properties: { item: { type: "string" } } };
const SCHEMA = {
  type: "object",
  properties: { name: { type: "string" }, rows: { type: "array", items: row } },
};
const answer = (name) => ({ name: `Firm ${name}` });
const answers = (...names) => Object.fromEntries(names.map((name) => [name, answer(name)]));
const labelled = (...names) =>
  Object.fromEntries(
    names.flatMap((name) => [
      [`${name}.html`, `<p>${name}</p>`],
      [`gold/${name}.json`, answer(name)],
    ]),
  );
const AT_ONCE = { automatic: true };

let ann, admin;
beforeAll(async () => {
  ann = await services.user("ann");
  admin = await services.user("admin", true);
  await seedBoards();
});
afterEach(() => void vi.unstubAllEnvs());

const mine = (files, outputs = {}) => {
  vi.stubEnv("EXTRACTBENCH_OWN_BENCHMARKS", "100");
  return ownBenchmark(services, ann, { "schema.json": SCHEMA, ...files }, outputs);
};

describe("a draft of two systems, of which one cuts lists short", () => {
  const rows = Array.from({ length: 12 }, (_, at) => ({ item: `part number ${at}` }));
  let own;
  beforeAll(async () => {
    const outputs = {
      Short: { a: { name: "Acme", rows: rows.slice(0, 6) } },
      Whole: { a: { name: "Acme", rows } },
    };
    own = await mine({ "a.html": `Acme ${rows.map(({ item }) => item).join(" ")}` }, outputs);
    await own.draft();
  });

  test("ranks the other first, but has no winner and no advice while that can change", async () => {
    expect(await own.scores()).toEqual({ Whole: 1, Short: 0.7 });
    const { verdict, systems } = (await own.queue()).state.outlook;
    expect([verdict, ...systems.map(({ range }) => range)]).toEqual(["open", [0.7, 1], [0.7, 1]]);
    const board = await boardOf(own.slug, {}, own.owner);
    const { header, rows } = tableOf(viewOf(snapshotOf(board)));
    expect([header[3], ...rows.map((row) => `${row[0]} ${row[3]}`)]).toEqual([
      "Possible range",
      "unranked 70.0–100.0",
      "unranked 70.0–100.0",
    ]);
    expect(highlightsOf(board)).toEqual([]);
    const choice = await readChoice(own.owner, own.slug, choiceQuerySchema.parse({}));
    expect([choice.best, choice.options]).toEqual([undefined, []]);
    expect(sentenceOf(choice)).toContain("Whole 70.0–100.0% and Short 70.0–100.0%");
  });

  test("asks again what a reviewer had decided, once they are removed", async () => {
    const rex = await own.join("rex", "reviewer");
    const [question] = (await own.queue()).questions;
    await answerTo(rex, own.slug, question, { choice: 0 }, { alike: question.alike });
    expect(await own.queue()).toMatchObject({
      tally: { open: 0 },
      state: { unapplied: 6, outlook: { open: 0 } },
    });
    const estimate = async () => (await outlookFor(await own.find())).open;
    expect(await estimate()).toBe(0);
    await removeMember(own.owner, own.slug, rex.account.id);
    await finishJobs();
    expect(await estimate()).toBe(6);
    expect(await own.queue()).toMatchObject({
      tally: { open: 6 },
      state: { unapplied: 0, outlook: { open: 6 } },
    });
  });

  test("is listed without its ground truth", async () => {
    await applied(admin, requests.listCopy(admin, own.slug, { name: "Draft", address: "draft" }));
    const version = await findVersion(await findBenchmark(ANONYMOUS, "draft"));
    expect(await documentsOf(version)).toMatchObject([{ name: "a", hasGold: false }]);
  });
});

describe("a reported table", () => {
  const load = (slug, csv) =>
    requests.loadTable(admin, { slug, source: "A blog", file: new File([csv], "table.csv") });
  const figures = async () =>
    (await boardOf("llamaindex")).shown.map(({ system, valueF1 }) => [system, valueF1]);
  const PRO = "Provider,Challenge,Value_F1,Perfect_Documents\nAcme,all,90,50";

  test("is refused on the other board", async () => {
    await expect(planned(admin, load("llamaindex", PRO))).rejects.toThrow(
      /belongs to ExtractBench Pro/,
    );
    await expect(
      planned(admin, load("llamaindex-pro", "Provider,Overall\nAcme,90")),
    ).rejects.toThrow(/leaderboard.csv/);
  });

  test("can be undone", async () => {
    const before = await figures();
    await applied(admin, load("llamaindex", "Provider,Overall\nAcme,90"));
    expect(await figures()).toEqual([["Acme", 0.9]]);
    await applied(admin, requests.restoreTable(admin, "llamaindex"));
    expect(await figures()).toEqual(before);
  });

  test("ranks no row that lacks the figure", async () => {
    await applied(admin, load("llamaindex-pro", `${PRO}\nBlank,all,95,`));
    const { ranking } = await boardOf("llamaindex-pro");
    expect(ranking.entries.map(({ system }) => system)).toEqual(["Acme"]);
  });

  test("is no longer ranked once the ground truth is corrected here", async () => {
    const [{ id: document }] = invoices(1);
    const reported = {
      source: "A",
      results: [{ system: "Claimed", category: null, slices: { "": { valueF1: 0.9 } } }],
    };
    await services.importFolder(writeInvoices(services.scratch(), invoices(1)), {
      slug: "told",
      reported,
    });
    const { contentKey } = await findDocument(
      await findVersion(await findBenchmark(admin, "told")),
      document,
    );
    const correction = {
      document,
      contentKey,
      values: [{ segments: ["total"], text: "7" }],
      removed: [],
    };
    const { warnings } = await applied(admin, requests.correctValues(admin, "told", [correction]));
    expect(warnings).toEqual([expect.stringContaining("will no longer be ranked")]);
    expect((await boardOf("told")).ranking).toMatchObject({
      entries: [],
      unranked: [{ system: "Claimed" }],
    });
    expect((await boardOf("told", { version: 1 })).ranking.entries).toHaveLength(1);
  });
});

describe("a removed document", () => {
  let own;
  beforeAll(async () => {
    own = await mine(
      { ...labelled("a", "b"), "b.html": "PAYROLL", "gold/b.json": { name: "SALARY" } },
      { One: { a: answer("a"), b: { name: "Firm b", rows: "PENSION" } } },
    );
    await applied(own.owner, own.correct("b", { values: [{ segments: ["name"], text: "BONUS" }] }));
    await applied(own.owner, requests.removeDocuments(own.owner, own.slug, ["b"]));
  });

  test("leaves its values nowhere in the database, and earlier versions keep their scores", async () => {
    const { rows } = await pool().query(
      `SELECT bytes FROM "Chunk" UNION ALL SELECT changes FROM "Version" UNION ALL SELECT findings FROM "Document"
       UNION ALL SELECT detail FROM "Flag" UNION ALL SELECT detail FROM "Result" UNION ALL SELECT request FROM "Change"
       UNION ALL SELECT problems FROM "Reading"`,
    );
    const stored = rows.map(({ bytes }) => decompress(bytes)).join();
    expect(stored).not.toMatch(/PAYROLL|SALARY|BONUS|PENSION/);
    expect((await boardOf(own.slug, { version: 1 }, own.owner)).shown[0].valueF1).toBe(0.5);
  });

  test("is not found in them, and is left out of their downloads", async () => {
    const query = { document: "b", version: 1, ids: [], offset: 0, limit: 1 };
    await expect(readCells(own.owner, own.slug, query)).rejects.toMatchObject({
      code: "not_found",
    });
    const zip = await buffer(await download(own.owner, own.slug, "sidecars.zip", 1));
    expect(["a.test.json", "b.test.json"].map((name) => zip.includes(name))).toEqual([true, false]);
    const { id } = await db().submission.findFirst({ where: { benchmark: { slug: own.slug } } });
    expect(await text(await cellsCsv(own.owner, id, 1))).not.toContain("Firm b");
  });

  test("is not in the export, whose outputs still answer the others", async () => {
    const path = `${services.scratch()}.zip`;
    writeFileSync(path, await buffer(await exportEverything(own.owner, own.slug)));
    const outputs = await withUnpackedAnswers(await listPath(path), async (files) =>
      files.filter(({ name }) => name.includes("outputs/")).map((file) => `${readBytes(file)}`),
    );
    expect(outputs.map(JSON.parse)).toMatchObject([{ id: "a", output: answer("a") }]);
  });

  test("leaves the other answers to follow a renamed field", async () => {
    const other = await mine(labelled("a", "b"), { One: answers("a", "b") });
    await applied(other.owner, requests.removeDocuments(other.owner, other.slug, ["b"]));
    const properties = { firm: { type: "string", "x-formerly": ["name"] } };
    const [set] = await fieldSetsOf(
      await other.find(),
      await documentsOf(await findVersion(await other.find())),
    );
    const edit = {
      set: set.id,
      from: set.schemaKey,
      text: JSON.stringify({ type: "object", properties }),
    };
    await applied(other.owner, requests.changeFields(other.owner, other.slug, edit));
    expect(await other.scores()).toEqual({ One: 1 });
  });

  test("is not in a public copy, which has one version, no run, and no tie to the owner", async () => {
    const listing = { name: "Listed", address: "listed" };
    await expect(requests.listCopy(own.owner, own.slug, listing)).rejects.toMatchObject({
      code: "not_found",
    });
    await applied(admin, requests.listCopy(admin, own.slug, listing));
    expect(await copiesOf((await own.find()).id)).toEqual([{ slug: "listed", name: "Listed" }]);
    const include = { versions: true, documents: true, submissions: true, memberships: true };
    expect(await db().benchmark.findUnique({ where: { slug: "listed" }, include })).toMatchObject({
      ownerId: null,
      versions: [{ number: 1 }],
      documents: [
        {
          name: "a",
          contentKey: expect.stringMatching(/^gold/),
          fileKey: expect.stringMatching(/^gold/),
        },
      ],
      submissions: [],
      memberships: [],
    });
    await expect(
      setVisibility(own.owner, "listed", { visibility: "public" }),
    ).rejects.toMatchObject({ code: "not_found" });
    await expect(findBenchmark(ANONYMOUS, own.slug)).rejects.toMatchObject({ code: "not_found" });
    const onOfficial = requests.listCopy(admin, own.slug, { ...listing, address: "docubench" });
    await expect(planned(admin, onOfficial)).rejects.toThrow(/already used/);
  });
});

describe("a conflict", () => {
  test("never costs documents that were accepted", async () => {
    const own = await mine(labelled("a"));
    const correction = await planned(
      own.owner,
      own.correct("a", { values: [{ segments: ["name"], text: "Mended" }] }),
    );
    const names = Array.from({ length: 300 }, (_, at) => `more-${at}`);
    const id = await requests.addFiles(
      own.owner,
      own.slug,
      {},
      await own.filesOf(labelled(...names)),
      AT_ONCE,
    );
    await until(
      "the files are being read",
      async () => (await db().job.findUnique({ where: { id } })).status === "running",
    );
    await acceptChange(own.owner, correction.id, correction.stamp);
    await finishJobs();

    const versions = await db().version.findMany({
      where: { benchmark: { slug: own.slug } },
      orderBy: { number: "asc" },
    });
    expect(versions.map(({ note }) => note).slice(1)).toEqual([
      "1 correction in a",
      "Files for 300 documents",
    ]);
    expect(await documentsOf(versions[2])).toHaveLength(301);
    // A version stores only the documents that it changes.
    expect(await db().document.count({ where: { benchmark: { slug: own.slug } } })).toBe(302);
  });

  test("moves a correction along with its record", async () => {
    const rows = ["x", "y"].map((item) => ({ item: `part ${item}` }));
    const own = await mine({ "a.html": "a", "gold/a.json": { rows } });
    const rex = await own.join("roy", "reviewer");
    const { contentKey } = await findDocument(await findVersion(await own.find()), "a");
    await applied(own.owner, own.correct("a", { removed: [["rows", 0]] }));
    const values = [{ segments: ["rows", 1, "item"], text: "part z" }];
    const { changes } = await applied(
      rex,
      requests.correctValues(rex, own.slug, [{ document: "a", contentKey, values, removed: [] }]),
    );
    expect(changes.filter(({ kind }) => kind === "value")).toMatchObject([
      { path: "rows[0].item", after: "part z" },
    ]);
  });

  test("a failure shows on the benchmark's own pages", async () => {
    const own = await mine(labelled("a"));
    await awaitJob(
      await requests.addFiles(
        own.owner,
        own.slug,
        {},
        await own.filesOf({ "gold/b.json": "{" }),
        AT_ONCE,
      ),
    );
    expect(await openChanges(own.owner, await own.find())).toMatchObject([
      { status: "failed", error: expect.stringContaining("b.json") },
    ]);
  });
});

test("a blank that every system fills is asked about, even if their values differ", async () => {
  const files = { "a.html": "a", "gold/a.json": { name: null, rows: [{ item: "x" }] } };
  const outputs = { One: { a: { name: "Acme" } }, Two: { a: { name: "Bolt" } } };
  const { questions } = await (await mine(files, outputs)).queue();
  expect(questions.map(({ path }) => path)).toContain("name");
});

test("a document is not drafted until two systems have outputs for it", async () => {
  const own = await mine(
    { "a.html": "a", "b.html": "b" },
    { One: answers("a", "b"), Two: answers("a") },
  );
  await own.draft();
  expect((await own.queue()).state.withoutTruth).toEqual(["b"]);
  await own.send("Two", answers("b"));
  expect((await own.queue()).state.withoutTruth).toEqual([]);
});

test("a plan is made again with other picks, from the files that it has", async () => {
  const own = await mine(labelled("a"));
  const files = await own.filesOf({ "b.html": "b", "checked.csv": "file,name\nb.html,Firm b\n" });
  const { id, preview } = await planned(
    own.owner,
    requests.addFiles(own.owner, own.slug, {}, files),
  );
  expect(preview.files.withoutTruth.count).toBe(1);
  await replanChange(own.owner, id, { picks: { truthFiles: "checked.csv" } });
  expect((await applied(own.owner, id)).files.withoutTruth.count).toBe(0);
});

describe("an import", () => {
  const load = (slug, options = {}) =>
    services.importFolder(writeInvoices(services.scratch(), invoices(2)), { slug, ...options });

  test.each(["contextual", "llamaindex", "docubench"])(
    "does not take over %s unasked, nor ever hide it",
    async (slug) => {
      await expect(load(slug)).rejects.toThrow(/address of the official board/);
      for (const option of ["hidden", "membersOnly"])
        await expect(load(slug, { replace: true, [option]: true })).rejects.toThrow(/are public/);
      expect(await db().version.count({ where: { benchmark: { slug } } })).toBe(0);
    },
  );

  test("that is told to take one over leaves its reported figures unranked", async () => {
    await load("llamaindex", { replace: true });
    const { shown } = await boardOf("llamaindex");
    expect(shown.filter(({ rank }) => rank)).toEqual([]);
  });

  test("of an official board's table is refused on a benchmark of another size", async () => {
    await load("small");
    const table = await reportedTableOf((await findBenchmark(admin, "llamaindex")).id);
    await expect(
      planned(admin, proposeChange(admin, "small", { kind: "table", table })),
    ).rejects.toThrow(/looks like the table of/);
  });

  test("says that it would close and rename a benchmark, and never takes a private one", async () => {
    await load("used", { name: "Ours" });
    await expect(load("used", { name: "Theirs", membersOnly: true })).rejects.toThrow(
      /close it to all but its members and rename it from “Ours” to “Theirs”/,
    );
    const { slug } = await mine(labelled("a"));
    await expect(load(slug, { replace: true })).rejects.toThrow(/private benchmark/);
  });
});

describe("outputs under a name that is there", () => {
  let own;
  beforeAll(async () => {
    own = await mine(labelled("a", "b"));
    await own.send("Reader", answers("a", "b"), { pagePrice: 0.02 });
    await applied(
      own.owner,
      requests.addFiles(own.owner, own.slug, {}, await own.filesOf(labelled("c", "d"))),
    );
  });

  test("add to its earlier ones if they are for other documents, and keep its price", async () => {
    expect(await own.scores()).toEqual({ Reader: 0.5 });
    await own.send("Reader", answers("c", "d"));
    expect([await own.scores(), await own.scores("costPerPage")]).toEqual([
      { Reader: 1 },
      { Reader: 0.02 },
    ]);

    // The files are read again for these rules, and the earlier run is no longer there to help.
    await db().upload.deleteMany({
      where: { submission: { onBoard: false, benchmark: { slug: own.slug } } },
    });
    const rules = [{ field: "name", kind: "text", match: "exact", critical: false }];
    await applied(own.owner, requests.changeRules(own.owner, own.slug, { rules }));
    expect(await own.scores()).toEqual({ Reader: 1 });
  });

  test("otherwise replace them, unless asked to keep the rest", async () => {
    await own.send("Reader", { a: { name: "Wrong" } }, { keepEarlier: true });
    expect(await own.scores()).toEqual({ Reader: 0.75 });
    await own.send("Reader", answers("a"));
    expect(await own.scores()).toEqual({ Reader: 0.25 });
  });

  test("are refused from a plain member, and each system says who sent it", async () => {
    const meg = await own.join("meg", "member");
    await expect(own.send("reader", answers("a"), {}, meg)).rejects.toThrow(/was sent by ann/);
    await own.send("Hers", answers("a"), {}, meg);
    const { outputs } = await listOutputs(own.owner, own.slug);
    expect(outputs.map(({ system, sentBy }) => [system, sentBy])).toEqual([
      ["Reader", "ann"],
      ["Hers", "meg"],
    ]);
    await expect(changeSubmission(meg, outputs[1].id, { system: "Reader" })).rejects.toThrow(
      /was sent by ann/,
    );

    const events = await db().auditEvent.findMany({ where: { subject: { contains: own.slug } } });
    expect(events.map(({ actor, action }) => `${actor} ${action}`)).toEqual(
      expect.arrayContaining(["meg@example.com add outputs", "ann@example.com add 2 documents"]),
    );
  });
});

test("a benchmark does not exist, or count, until its files have become its first version", async () => {
  const zoe = await services.user("zoe");
  vi.stubEnv("EXTRACTBENCH_OWN_BENCHMARKS", "1");
  // The files stop coming, as they do when the process is killed.
  const cut = [{ name: "a.html", size: 1, path: services.scratch() }];
  await expect(requests.createBenchmark(zoe, { name: "Cut" }, cut, AT_ONCE)).rejects.toThrow(
    /ENOENT/,
  );
  expect(await db().benchmark.count({ where: { ownerId: zoe.account.id } })).toBe(0);
  await expect(admitFiles(zoe, undefined)).resolves.toBeDefined();
});

test("all that versions store counts against the quota, and removals add next to nothing", async () => {
  const names = Array.from({ length: 40 }, (_, at) => randomBytes(8).toString("hex") + at);
  const own = await ownBenchmark(
    services,
    await services.user("sue"),
    { "schema.json": SCHEMA, ...labelled(...names) },
    { One: answers(...names) },
  );
  const { id: benchmarkId, ownerId } = await own.find();
  const rows = async () => [
    await db().document.count({ where: { benchmarkId } }),
    await db().reading.count({ where: { upload: { benchmarkId } } }),
  ];
  const before = await storedBytes(ownerId);
  for (const name of names.slice(0, 3))
    await applied(own.owner, requests.removeDocuments(own.owner, own.slug, [name]));
  expect(await rows()).toEqual([40, 1]);
  const after = await storedBytes(ownerId);
  expect(after).toBeGreaterThan(before);

  vi.stubEnv("EXTRACTBENCH_OWN_MB", String(after / (1 << 20)));
  await expect(
    planned(own.owner, requests.removeDocuments(own.owner, own.slug, [names[3]])),
  ).rejects.toThrow(/may take/);
  await applied(own.owner, requests.removeDocuments(own.owner, own.slug, names.slice(3, 30)));
  expect(await storedBytes(ownerId)).toBeLessThan(after);
});
