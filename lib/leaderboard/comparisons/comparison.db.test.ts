import { beforeAll, expect, test } from "vitest";
import { findSystem } from "../../accounts/access";
import { lines } from "../../formats/test-files";
import { db } from "../../store/client";
import { changeSubmission } from "../../submissions/change";
import { pinRun } from "../../submissions/pin";
import { editProfile, profileStamp } from "../../submissions/profile";
import { invoices, writeInvoices } from "../../testing/fixtures";
import { ANONYMOUS, useServices } from "../../testing/services";
import { mistakesQuerySchema, readMistakes } from "../faults/read-mistakes";
import { readSystem } from "../systems/read-system";
import { runsOf } from "../systems/system-runs";
import { readChanges } from "./changes";
import { exportComparison } from "./export";
import { compareFields } from "./fields";
import { findContenders } from "./find-contenders";
import { findingOf } from "./finding";
import { comparisonQuerySchema, readComparison } from "./read-comparison";

const { user, importFolder, scratch, submit } = useServices();

// Each has 14 cells.
const DOCUMENTS = invoices(4);
const ids = {};
let ann;

const answers = (edits) =>
  lines(
    ...edits.map((edit, at) => ({
      id: DOCUMENTS[at].id,
      output: { ...DOCUMENTS[at].gold, ...edit },
    })),
  );
const compare = (viewer, chosen, query = {}) =>
  readComparison(viewer, comparisonQuerySchema.parse({ ids: chosen, ...query }));
const slugOf = async (id) =>
  (await db().system.findFirst({ where: { submissions: { some: { id } } } })).slug;

beforeAll(async () => {
  const folder = writeInvoices(scratch(), DOCUMENTS);
  const { benchmarkId } = await importFolder(folder, { slug: "open", screened: false });
  await importFolder(folder, { slug: "blind", hidden: true, screened: false });
  ann = await user("ann");
  const run = (details, edits, slug = "open") =>
    submit(ann, slug, { publish: true, ...details }, answers(edits));
  const wrong = { vendor: "wrong" };
  ids.old = await run({ system: "Acme", label: "v1" }, [wrong, wrong, { total: -1 }, {}]);
  ids.new = await run({ system: "Acme", label: "v2" }, [
    { lines: DOCUMENTS[0].gold.lines.toReversed() },
    { vendor: "still wrong" },
    {},
    { total: -1, lines: [...DOCUMENTS[3].gold.lines, { item: "invented", amount: -5 }] },
  ]);
  ids.draft = await run({ system: "Acme", label: "secret", publish: false }, [{}, {}, {}, {}]);
  ids.half = await run({ system: "Half" }, [{}, {}]);
  ids.quarter = await run({ system: "Quarter", publish: false }, [{}]);
  ids.blind = [
    await run({ system: "A" }, [wrong], "blind"),
    await run({ system: "B" }, [{}, wrong], "blind"),
  ];
  await db().system.create({
    data: {
      ...{ id: "told", slug: "told", name: "Told", key: "told" },
      reported: {
        create: {
          benchmarkId,
          system: "Told",
          source: "A paper",
          slices: { "": { valueF1: 0.75 } },
        },
      },
    },
  });
  await db().benchmark.updateMany({ data: { revision: { increment: 1 } } });
});

test("fixed and broken go from the earlier run, whatever the order of ids and rows", async () => {
  const comparison = await compare(ANONYMOUS, [ids.new, ids.old]);
  expect(comparison.names).toEqual(["Acme (v2)", "Acme (v1)"]);
  const changes = await readChanges(comparison);
  expect(changes).toMatchObject({ before: ids.old, after: ids.new, fixed: 2, broken: 3 });
  expect(changes.fields.map(Object.values)).toEqual([
    ["total", 1, 1, DOCUMENTS[2].id, DOCUMENTS[3].id],
    ["lines[].item", 0, 1, null, DOCUMENTS[3].id],
    ["lines[].amount", 0, 1, null, DOCUMENTS[3].id],
    ["vendor", 1, 0, DOCUMENTS[0].id, null],
  ]);
  expect(await compareFields(comparison)).toMatchObject([
    { field: "vendor", expected: 4, scores: [0.75, 0.5], widestIn: DOCUMENTS[0].id },
  ]);
});

test("the table of mistakes lists the cells that a comparison counts, a page at a time", async () => {
  const listed = async (query, id = ids.new) => {
    const { rows } = await readMistakes(ANONYMOUS, id, mistakesQuerySchema.parse(query));
    return rows.map(({ document, path, kind }) => `${document.at(-1)} ${path} ${kind}`);
  };
  const invented = ["3 lines[6].item record-invented", "3 lines[6].amount record-invented"];
  expect(await listed({ since: ids.old })).toEqual(["3 total different", ...invented]);
  expect(await listed({ since: ids.old, change: "fixed", field: "vendor" })).toEqual([
    "0 vendor different",
  ]);
  expect(await listed({ offset: 2, limit: 1 })).toEqual([invented[0]]);
  expect(await listed({ kind: "record-invented", tag: "domain:shipping" })).toEqual([]);
  expect(await listed({ since: ids.old }, ids.half)).toEqual([]);
  await expect(listed({ since: ids.draft })).rejects.toMatchObject({ code: "not_found" });
  await expect(listed({}, ids.blind[0])).rejects.toMatchObject({ code: "not_found" });
});

test("fields are counted from the results where a scoring stored no counts", async () => {
  const run = (edit) => submit(ann, "open", { system: "Uncounted" }, answers([{}, edit, {}, {}]));
  const chosen = [await run({}), await run({ total: -1 })];
  const scoring = { submissionId: chosen[1] };
  const removed = await db().chunk.deleteMany({
    where: { key: { startsWith: "fields/" }, scoring },
  });
  expect(removed.count).toBe(1);
  expect(await compareFields(await compare(ann, chosen))).toMatchObject([
    { field: "total", expected: 4, scores: [1, 0.75], widestIn: DOCUMENTS[1].id },
  ]);
});

test("skipped documents are never ties, and can be left out", async () => {
  const [pair] = (await compare(ann, [ids.half, ids.quarter])).pairs;
  expect(pair).toMatchObject({
    difference: 0.25,
    documents: { won: 0, tied: 1, lost: 0, unattempted: 3 },
  });
  const held = await compare(ann, [ids.half, ids.old], { common: "true" });
  expect(findingOf(held).headline).toBe(
    "Half is 7.1 points ahead of Acme on the 2 documents that both attempted.",
  );
  await expect(compare(ann, ids.blind, { common: "true" })).rejects.toThrow(/hidden/);
  expect((await compare(ann, ids.blind)).pairs[0].documents).toBeNull();
  expect(await readChanges(await compare(ann, ids.blind))).toBeNull();
});

test("reported figures are compared without a test", async () => {
  const comparison = await compare(ANONYMOUS, [ids.half, "open.told", ids.old]);
  const [reported, tested] = comparison.pairs;
  expect(reported).toMatchObject({ difference: -0.25, p: null, interval: null });
  expect(tested).toMatchObject({ b: ids.old, p: 0.5 });
  expect(exportComparison(comparison, "md")).toContain("| Accuracy | 50.0% | 75.0% | 94.6% |");
  await expect(
    compare(ANONYMOUS, [ids.half, "open.told"], { tag: "domain:banking" }),
  ).rejects.toThrow(/Told has no reported/);
});

test("a private run is dropped exactly as one that never was, also once it is cached", async () => {
  await compare(ann, [ids.old, ids.draft]);
  const refusals = [];
  const asked = [ids.draft, "0".repeat(24), ids.old];
  const found = await findContenders(ANONYMOUS, asked, { tag: [] }, (error) =>
    refusals.push(error.message),
  );
  expect(found.contenders.map(({ id }) => id)).toEqual([ids.old]);
  expect(refusals).toEqual([refusals[0], refusals[0]]);
  await expect(findSystem(ANONYMOUS, await slugOf(ids.quarter))).rejects.toThrow(/no such system/);
});

test("a change is from the pinned run, for those who may see that", async () => {
  const changes = async (viewer) => {
    const view = await readSystem(viewer, await slugOf(ids.old));
    const { runs } = await runsOf(viewer, view, { offset: 0, limit: 25 });
    return runs.map(({ name, change }) => [name, change?.from]);
  };
  await pinRun(ann, ids.old, { pinned: true });
  await pinRun(ann, ids.draft, { pinned: true });
  expect(await changes(ann)).toEqual([
    ["secret", undefined],
    ["v2", ids.draft],
    ["v1", ids.draft],
  ]);
  expect(await changes(ANONYMOUS)).toEqual([
    ["v2", ids.old],
    ["v1", undefined],
  ]);
  expect(await readChanges(await compare(ann, [ids.old, ids.draft]))).toMatchObject({
    before: ids.draft,
    broken: 3,
  });
});

test("a profile is written through to its runs, and only a changed claim ends verification", async () => {
  const slug = await slugOf(ids.old);
  const profile = { kind: "", organisation: "", link: "", reasoning: "", openWeights: "" };
  const saved = async (changes) => {
    await db().submission.update({ where: { id: ids.old }, data: { verified: true } });
    await editProfile(ann, slug, { ...profile, ...changes });
    return db().submission.findUnique({ where: { id: ids.old } });
  };
  expect(await saved({})).toMatchObject({ verified: true });
  expect(await saved({ organisation: "Acme Inc" })).toMatchObject({
    verified: false,
    organisation: "Acme Inc",
  });
  expect(await saved({ organisation: "Acme Inc", openWeights: "true" })).toMatchObject({
    verified: false,
  });

  const stamp = await profileStamp((await findSystem(ann, slug)).id);
  await changeSubmission(ann, ids.draft, { link: "https://example.com" });
  await expect(editProfile(ann, slug, profile, stamp)).rejects.toThrow(/changed after/);
  await expect(editProfile(await user("bob"), slug, profile)).rejects.toThrow(/Only its owner/);
});
