import { beforeAll, expect, test } from "vitest";
import { newestVersion } from "../benchmarks/versions";
import { listPath } from "../formats/disk/files";
import { lines } from "../formats/test-files";
import { db } from "../store/client";
import { boardOf, finishJobs, useServices } from "../testing/services";
import { writeFiles } from "../testing/write-files";
import { makeChange } from "./make";
import { addFiles, createBenchmark } from "./requests";
import { followScorerVersion } from "./scoring";

const services = useServices();
const AUTOMATIC = { automatic: true };
const schema = { type: "object", properties: { date: { type: "string" } } };
const filesOf = (files) => listPath(writeFiles(services.scratch(), files));
const gold = (name, date) => ({
  [`${name}.html`]: `<p>${name}</p>`,
  [`gold/${name}.json`]: { date },
});

let ann;
beforeAll(async () => {
  ann = await services.user("ann");
});

/** A benchmark with one run, which takes the first date for the 8th of February. */
async function benchmarkOf(files) {
  const all = await filesOf({ "schema.json": schema, ...gold("a", "08/02/2023"), ...files });
  const { slug } = await createBenchmark(ann, { name: "Receipts" }, all, AUTOMATIC);
  await finishJobs();
  ann = await services.viewerOf("ann");
  const answers = { a: "2023-02-08", b: "2023-06-27" };
  const records = Object.entries(answers).map(([id, date]) => ({ id, output: { date } }));
  await services.submit(ann, slug, { system: "Iso" }, lines(...records));
  const { id } = await db().benchmark.findUniqueOrThrow({ where: { slug } });
  async function state() {
    await finishJobs();
    const { note, amended } = await newestVersion(id);
    return { note, amended, score: (await boardOf(slug, {}, ann)).shown[0].valueF1 };
  }
  return { id, slug, state };
}

test("a board from an earlier scorer has its conventions settled when it is scored again", async () => {
  // The unified rules settle nothing, so this stores what an earlier release did.
  const files = { "benchmark.json": { rulebook: "unified" }, ...gold("b", "27/06/2023") };
  const { id, state } = await benchmarkOf(files);
  expect((await state()).score).toBe(0.5);
  const where = { benchmarkId: id };
  await db().version.updateMany({ where, data: { rulebook: "declared", scorer: "2" } });

  await followScorerVersion();
  expect(await state()).toEqual({
    note: expect.stringContaining("date is now read with day first, as in “27/06/2023”"),
    amended: false,
    score: 1,
  });
});

test("documents that are added settle the order of those before them, and say so", async () => {
  const { slug, state } = await benchmarkOf({});
  expect((await state()).score).toBe(0);
  await addFiles(ann, slug, {}, await filesOf(gold("b", "27/06/2023")), AUTOMATIC);
  expect(await state()).toMatchObject({ note: expect.stringContaining("day first"), score: 1 });
});

test("so does a value that is typed", async () => {
  const { id, slug, state } = await benchmarkOf(gold("b", "01/01/2023"));
  expect((await state()).score).toBe(0);
  const { contentKey } = await db().document.findFirstOrThrow({
    where: { benchmarkId: id, name: "b", until: null },
  });
  const values = [{ segments: ["date"], text: "27/06/2023" }];
  const corrections = [{ document: "b", contentKey, values, removed: [] }];
  await makeChange(ann, slug, { kind: "values", corrections });
  expect(await state()).toMatchObject({ note: expect.stringContaining("day first"), score: 1 });
});
