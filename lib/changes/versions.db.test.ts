import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { withUnpacked } from "../formats/disk/archives";
import { listPath, readBytes } from "../formats/disk/files";
import { readCells } from "../leaderboard/cells/read-cells";
import { log } from "../runtime/log";
import { db, newId, pool } from "../store/client";
import { readResults } from "../store/results";
import { deleteSubmission } from "../submissions/change";
import { createSubmission } from "../submissions/create";
import { moderateSubmission } from "../submissions/moderate";
import { downloadOwnFiles } from "../submissions/own-files";
import { receiveUpload } from "../submissions/receive";
import { invoicePredictions, invoices, writeInvoices } from "../testing/fixtures";
import { notePredictions, slowCode, writeNotes } from "../testing/notes";
import { boardOf, finishJobs, useServices } from "../testing/services";
import { until } from "../testing/until";
import { aboutBenchmark } from "../benchmarks/about";
import { download } from "../benchmarks/downloads";
import { planned } from "../testing/changes";
import { acceptChange } from "./propose";
import { generateHidden, importArchive } from "./requests";
import { setJudge } from "./scoring";
import { retryVersion, settingsStamp, setVisibility, updateBenchmark } from "../benchmarks/manage";
import { newestVersion } from "../benchmarks/versions";

// These tests cause faults on purpose.
log.level = "silent";

const { user, importFolder, scratch, submit } = useServices({
  EXTRACTBENCH_JOB_ATTEMPTS: "2",
  EXTRACTBENCH_RETRY_SECONDS: "0.01",
  OPENAI_API_KEY: "",
});

let admin, ann;
beforeAll(async () => {
  admin = await user("admin", true);
  ann = await user("ann");
});
afterEach(() => void vi.unstubAllEnvs());

async function load(slug, documents, options = {}, info = {}) {
  const folder = writeInvoices(scratch(), documents);
  writeFileSync(`${folder}/benchmark.json`, JSON.stringify(info));
  const imported = await importFolder(folder, { slug, screened: false, ...options });
  await finishJobs();
  return imported;
}

const corrected = (documents, at, total = 7) =>
  documents.with(at, { ...documents[at], gold: { ...documents[at].gold, total } });
const answers = (documents, accuracy = 1) => invoicePredictions({ seed: "1", accuracy }, documents);
const entryOf = async (slug, query) => (await boardOf(slug, query)).shown[0];
const benchmarkOf = (slug) => db().benchmark.findUniqueOrThrow({ where: { slug } });

describe("a new version", () => {
  test("scores only the documents that changed, and gives what scoring them all gives", async () => {
    const slug = newId();
    const documents = invoices(6);
    await load(slug, documents.slice(3));
    const id = await submit(ann, slug, { system: "A", publish: true }, answers(documents, 0.7));
    const stored = () => db().result.count({ where: { scoring: { submissionId: id } } });
    await load(slug, corrected(documents, 3).slice(3));
    expect(await stored()).toBe(4);
    // These are read from the files that were kept, and move the others' positions.
    await load(slug, corrected(documents, 3));
    expect(await stored()).toBe(7);

    const viewOf = async () => {
      const { standings, shown } = await boardOf(slug);
      const cells = documents.map(({ id: document }) =>
        readCells(ann, slug, { document, ids: [id], offset: 0, limit: 99 }),
      );
      return {
        shown,
        results: await readResults(standings.current[0].scoringId),
        cells: await Promise.all(cells),
      };
    };
    const pieced = await viewOf();
    expect(pieced.shown[0].attempted).toBe(6);
    await moderateSubmission(admin, id, { decision: "rescore" });
    expect(await entryOf(slug)).toEqual(pieced.shown[0]);
    await finishJobs();
    expect(await stored()).toBe(13);
    expect(await viewOf()).toEqual(pieced);
  });

  test("with a time limit scores nothing again, and gives late documents zero", async () => {
    const slug = newId();
    await load(slug, invoices(2));
    const id = await submit(
      ann,
      slug,
      { system: "A", publish: true },
      answers(invoices(2)).replace("1500", "900"),
    );
    await load(slug, invoices(2), {}, { timeLimitSeconds: 1 });
    expect(await entryOf(slug)).toMatchObject({ valueF1: 0.5, perfectRate: 0.5, attempted: 2 });
    expect((await boardOf(slug)).standings.version.signature).toContain("limit:1s");
    expect(await db().result.count({ where: { scoring: { submissionId: id } } })).toBe(2);
  });

  test("that the site fails to score waits, and so does the run whose rescoring fails", async () => {
    const slug = newId();
    const documents = invoices(2);
    await load(slug, documents);
    const id = await submit(ann, slug, { system: "A", publish: true }, answers(documents));
    await pool().query(`ALTER TABLE "Result" ADD CONSTRAINT broken CHECK (false) NOT VALID`);
    await moderateSubmission(admin, id, { decision: "rescore" });
    await load(slug, corrected(documents, 0));
    await pool().query(`ALTER TABLE "Result" DROP CONSTRAINT broken`);
    expect(await boardOf(slug)).toMatchObject({
      shown: [{ valueF1: 1 }],
      standings: { version: { number: 1 } },
    });
    expect((await aboutBenchmark(ann, slug)).heldBack).toEqual({ runs: 1, reason: undefined });

    await retryVersion(admin, slug);
    await finishJobs();
    expect((await entryOf(slug)).valueF1).toBeCloseTo(27 / 28, 12);
  });
});

test("a scoring process that is killed from outside costs no document its score", async () => {
  const slug = newId();
  await importFolder(writeNotes(scratch()), { slug });
  const path = `${scratch()}.jsonl`;
  writeFileSync(path, notePredictions({ second: { code: slowCode() } }));
  const upload = await receiveUpload(ann, slug, await listPath(path));
  const { id, jobId } = await createSubmission(ann, upload.id, { system: "A", publish: true });
  await until("the job has failed", async () => {
    const children = execFileSync(
      "ps",
      ["-o", "pid=,state=,args=", "--ppid", String(process.pid)],
      { encoding: "utf8" },
    );
    for (const [, pid] of children.matchAll(/^ *(\d+) R .*tasks\.js/gm))
      process.kill(Number(pid), "SIGKILL");
    return (await db().job.findUniqueOrThrow({ where: { id: jobId } })).status === "failed";
  });
  expect(await db().scoring.findUnique({ where: { id: jobId } })).toMatchObject({
    status: "failed",
    ourFault: true,
  });
  expect(await db().attempt.count({ where: { submissionId: id } })).toBe(0);
  expect((await boardOf(slug)).shown).toEqual([]);
});

test("an owner gets back the files as they were sent, until the submission is deleted", async () => {
  const slug = newId();
  await load(slug, invoices(2));
  const content = `\uFEFF${answers(invoices(2))}${" ".repeat(3 << 20)}`;
  const id = await submit(ann, slug, { system: "A" }, content);
  const zip = `${scratch()}.zip`;
  writeFileSync(zip, await buffer(await downloadOwnFiles(ann, id)));
  const texts = await withUnpacked(await listPath(zip), async (files) =>
    files.map((file) => readBytes(file).toString()),
  );
  expect(texts).toEqual([content]);

  const { uploadId } = await db().submission.findUniqueOrThrow({ where: { id } });
  await deleteSubmission(ann, id);
  expect(await db().chunk.count({ where: { key: { contains: uploadId } } })).toBe(0);
});

describe("importing onto an address that is used", () => {
  test.each([
    [invoices(4).slice(3), {}, /would remove 3 documents and add 1 document\. Its 1 run/],
    [invoices(3), { hidden: true }, /would hide its answers for good/],
    [corrected(invoices(3), 0), { replace: false }, /would change 1 document/],
  ])(
    "says what would change, and changes nothing until told to: %#",
    async (documents, options, message) => {
      const slug = newId();
      const { benchmarkId } = await load(slug, invoices(3));
      await submit(ann, slug, { system: "A" }, answers(invoices(3)));
      await expect(load(slug, documents, options)).rejects.toThrow(message);
      expect([(await benchmarkOf(slug)).hidden, (await newestVersion(benchmarkId)).number]).toEqual(
        [false, 1],
      );
      expect(await load(slug, documents, { ...options, replace: true })).toMatchObject({
        number: options.hidden ? 1 : 2,
      });
      expect((await benchmarkOf(slug)).hidden).toBe(!!options.hidden);
    },
  );

  test("in the background, asks, and goes ahead only against the version that it asked about", async () => {
    const [slug, other] = await Promise.all(
      [2, 1].map(
        async (count) => (await load(`used-${count}`, invoices(count))) && `used-${count}`,
      ),
    );
    const zip = `${scratch()}.zip`;
    writeFileSync(zip, await buffer(await download(admin, other, "sidecars.zip")));
    const asking = await planned(admin, importArchive(admin, { slug }, await listPath(zip)));
    expect(asking.preview.effects).toEqual([
      { text: "remove 1 document", isGrave: true },
      { text: "rename it from “used-2” to “used-1”", isGrave: false },
    ]);
    await load(slug, invoices(3));
    await acceptChange(admin, asking.id, asking.stamp);
    const again = await planned(admin, asking.id);
    expect(again).toMatchObject({ status: "planned", replanned: true });
    expect(again.preview.effects[0].text).toBe("remove 2 documents");
    await expect(acceptChange(admin, again.id, asking.stamp)).rejects.toThrow(/plan has changed/);
    await acceptChange(admin, again.id, again.stamp);
    await finishJobs();
    expect((await boardOf(slug)).slice.positions).toHaveLength(1);
  });

  test("generating never does, even when pressed twice", async () => {
    const generate = () => generateHidden(admin, { slug: "twice", documents: "1" });
    await Promise.allSettled([generate(), generate()]);
    await finishJobs();
    await expect(generate()).rejects.toThrow(/already used/);
    expect((await newestVersion((await benchmarkOf("twice")).id)).number).toBe(1);
  });

  test("keeps a description that was edited on the site", async () => {
    const slug = newId();
    await load(slug, invoices(1), {}, { name: "First", description: "From the file" });
    await updateBenchmark(admin, slug, { name: "First", description: "Edited", dailyQuota: "" });
    await load(slug, invoices(2), {}, { name: "Second", description: "From the file again" });
    expect(await benchmarkOf(slug)).toMatchObject({ name: "Second", description: "Edited" });
  });
});

test("saving settings neither opens a benchmark nor undoes a newer change", async () => {
  const slug = newId();
  await load(slug, invoices(1));
  const opened = settingsStamp(await benchmarkOf(slug));
  const settings = {
    name: "Mine",
    description: "",
    dailyQuota: "3",
    membersOnly: "false",
    visibility: "public",
  };
  await setVisibility(admin, slug, { visibility: "members" });
  await updateBenchmark(admin, slug, settings, opened);
  await expect(
    updateBenchmark(admin, slug, { ...settings, dailyQuota: "" }, opened),
  ).rejects.toMatchObject({ code: "conflict" });
  expect(await benchmarkOf(slug)).toMatchObject({ visibility: "members", dailyQuota: 3 });
});

test("a data set cannot name its own judge, and an admin cannot name one that has no key", async () => {
  const slug = newId();
  const { benchmarkId, preview } = await importFolder(writeNotes(scratch(), "openai:judge"), {
    slug,
  });
  expect(preview.warnings[0]).toContain("names the judge openai:judge, which is not used");
  await expect(setJudge(admin, slug, { judge: "openai:judge" })).rejects.toThrow(/OPENAI_API_KEY/);
  expect(await newestVersion(benchmarkId)).toMatchObject({ number: 1, judge: null });
});
