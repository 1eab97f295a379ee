import { PDFDocument } from "@cantoo/pdf-lib";
import { beforeAll, describe, expect, test } from "vitest";
import { findBenchmark } from "../accounts/access";
import { shownSchemaOf } from "../benchmarks/document-schema";
import { findDocument, versionInReview } from "../benchmarks/versions";
import { keyOfName } from "../formats/fields/rows";
import { listPath } from "../formats/disk/files";
import { db } from "../store/client";
import { flagFormat } from "../store/formats";
import { createSubmission } from "../submissions/create";
import { receiveUpload } from "../submissions/receive";
import { answerTo, applied, planned, questionsIn } from "../testing/changes";
import { ownBenchmark } from "../testing/own-benchmark";
import { finishJobs, useServices } from "../testing/services";
import { writeFiles } from "../testing/write-files";
import { readFields, readFieldsFile } from "./fields";
import { replanChange } from "./propose";
import { readChange } from "./read";
import {
  addFiles,
  changeFields,
  createBenchmark,
  createEmptyBenchmark,
  sortDocuments,
  takeDecisions,
} from "./requests";
import { stepsOf } from "./steps";

const services = useServices();

const INVOICE_FIELDS = "Field,Type,Line item?\nVendor,text,\nTotal,amount,\nQty,number,yes";
const CLAIM_FIELDS = "Field,Type\nPayer,text\nPaid,amount";
const pages = (...names) =>
  Object.fromEntries(names.map((name) => [`${name}.html`, `<p>${name}</p>`]));
const filesOf = (files) => listPath(writeFiles(services.scratch(), files));

let user;
let users = 0;
const newUser = async () => (user = await services.user(`buyer${users++}`));

async function make(id) {
  await applied(user, id, { name: "Mine" });
  const { slug } = await readChange(user, id);
  user = await services.viewerOf(user.account.name);
  return slug;
}

async function propose(files) {
  await newUser();
  return (await createBenchmark(user, {}, await filesOf(files))).id;
}

const add = async (slug, files) => applied(user, addFiles(user, slug, {}, await filesOf(files)));

/** By each set's label, its documents and then its fields. */
async function setsOf(slug) {
  const { sets } = await readFields(user, slug, "");
  const described = sets.map(async ({ id, label, documents }) => {
    const { rows } = await readFields(user, slug, id);
    return [label, `${documents.join(" ")}: ${rows.map(({ key }) => key).join(" ")}`];
  });
  return Object.fromEntries(await Promise.all(described));
}

async function edit(viewer, slug, change) {
  const { set, rows } = await readFields(viewer, slug, "");
  const plain = rows.map((row) => ({ ...row, rule: undefined }));
  return changeFields(viewer, slug, { set: set.id, from: set.schemaKey, rows: change(plain) });
}

const renaming = (names) => (rows) =>
  rows.map((row) =>
    names[row.key] ? { ...row, name: names[row.key], key: keyOfName(names[row.key]) } : row,
  );

const textsOf = async (slug) =>
  Object.values((await stepsOf(await findBenchmark(user, slug))).steps).map(({ text }) => text);

test("documents can come first, and a sheet of answers gives them fields later", async () => {
  const slug = await make(await propose(pages("a", "b")));
  expect((await textsOf(slug)).slice(0, 2)).toEqual([
    "2 documents; 10 or more are better",
    "What to read from each",
  ]);
  await add(slug, { "gold.csv": "File,Payer,Paid\na.html,Aetna,3" });
  expect(await setsOf(slug)).toEqual({ "All documents": "a b: payer paid" });
});

test("pages are counted only while every document's are known", async () => {
  const pdf = await PDFDocument.create();
  pdf.addPage();
  const slug = await make(await propose({ "a.pdf": Buffer.from(await pdf.save()) }));
  expect((await textsOf(slug))[0]).toMatch(/^1 document, 1 page;/);
  await add(slug, pages("b"));
  expect((await textsOf(slug))[0]).toMatch(/^2 documents;/);
});

test("fields can come first, typed or in a sheet under any name", async () => {
  const fromSheet = await make(await propose({ "labels.csv": INVOICE_FIELDS }));
  expect((await textsOf(fromSheet)).slice(0, 2)).toEqual([
    "PDFs, scans or other files",
    "3 fields",
  ]);
  await add(fromSheet, { ...pages("a"), "sent again.csv": INVOICE_FIELDS });
  expect(await setsOf(fromSheet)).toEqual({ "All documents": "a: vendor total line_items qty" });

  const { slug } = await createEmptyBenchmark(user, { name: "Empty" });
  await finishJobs();
  user = await services.viewerOf(user.account.name);
  const file = new File(['{"data": {"payer": "Aetna", "paid": 3}}'], "gold.json");
  const { lists } = await readFieldsFile(user, slug, { file });
  await applied(
    user,
    edit(user, slug, () => lists[0].rows),
  );
  const { files } = await add(slug, { "a.html": "Twice", "b.html": "Twice" });
  expect(files.copies).toEqual([["a", "b"]]);
  expect(await setsOf(slug)).toEqual({ "All documents": "a b: payer paid" });
});

describe("two kinds of document", () => {
  const BOTH = { Claims: "c d: payer paid", Invoices: "a b: vendor total line_items qty" };
  const IN_FOLDERS = pages("all/invoices/a", "all/invoices/b", "all/claims/c", "all/claims/d");

  test("folders alone are a hint that is shown, and taken only when asked", async () => {
    const id = await propose({ ...IN_FOLDERS, "all/fields.csv": CLAIM_FIELDS });
    const hint = { by: "folders", names: ["Claims", "Invoices"], isTaken: false };
    expect((await planned(user, id)).preview.files.hint).toEqual(hint);
    await replanChange(user, id, { kinds: { sorts: true } });
    const slug = await make(id);
    await applied(user, edit(user, slug, renaming({ payer: "Insurer" })));
    expect(await setsOf(slug)).toEqual({
      Claims: "c d: insurer paid",
      Invoices: "a b: payer paid",
    });
  });

  test("each takes the list in its folder, and later files find their kind", async () => {
    const lists = {
      "all/invoices/fields.csv": INVOICE_FIELDS,
      "all/claims/fields.csv": CLAIM_FIELDS,
    };
    const slug = await make(await propose({ ...IN_FOLDERS, ...lists }));
    expect(await setsOf(slug)).toEqual(BOTH);
    const { files } = await add(slug, {
      ...pages("claim-9"),
      "gold.csv": "file,total,paid\na,1,\nc,,2",
    });
    expect(files.check.withTruth).toBe(2);
    expect(await setsOf(slug)).toEqual({ ...BOTH, Claims: "c claim-9 d: payer paid" });

    // The sheet has no column for the payer, so that stays unscored where it gave the answers.
    await applied(user, edit(user, slug, renaming({ payer: "Insurer" })));
    expect((await setsOf(slug)).Claims).toBe("c claim-9 d: insurer paid");
    const rules = async (name) => {
      const document = await findDocument(
        await versionInReview(await findBenchmark(user, slug)),
        name,
      );
      return (await shownSchemaOf(document, true)).text;
    };
    expect(await rules("c")).toContain('"skip"');
    expect(await rules("d")).not.toContain('"skip"');
  });

  test.each([
    [pages("a", "b", "c", "d"), "invoices.csv", "claims.csv", "."],
    [IN_FOLDERS, "all/invoices/ours.csv", "all/claims/theirs.csv", "all"],
  ])("each takes its own sheet of answers: %#", async (documents, invoices, claims, truthFiles) => {
    const id = await propose({
      ...documents,
      [invoices]: "File,Vendor,Total,Line items[].Qty\na.html,Acme,1,1\nb.html,Nord,2,1",
      [claims]: "File,Payer,Paid\nc.html,Aetna,3\nd.html,Cigna,4",
    });
    await planned(user, id);
    await replanChange(user, id, { picks: { truthFiles } });
    expect((await planned(user, id)).preview.files.check.withTruth).toBe(4);
    expect(await setsOf(await make(id))).toEqual(BOTH);
  });

  test("where nothing says which is which, the lists wait until their owner does", async () => {
    const lists = { "Invoices fields.csv": INVOICE_FIELDS, "claims.csv": CLAIM_FIELDS };
    const slug = await make(await propose({ ...pages("a", "b", "c", "d"), ...lists }));
    expect((await textsOf(slug))[1]).toBe("4 documents have none");
    await applied(user, sortDocuments(user, slug, ["a", "b"], { kind: "invoices" }));
    await applied(user, sortDocuments(user, slug, ["c", "d"], { kind: "Claims" }));
    expect(await setsOf(slug)).toEqual(BOTH);
    expect((await findBenchmark(user, slug)).waitingFields).toEqual([]);
  });
});

describe("renamed fields", () => {
  const answer = (vendor, ...quantities) => ({
    vendor,
    total: 5,
    line_items: quantities.map((qty) => ({ qty })),
  });
  const NAMES = { vendor: "Supplier", line_items: "Rows", qty: "Quantity" };
  let own;
  beforeAll(async () => {
    own = await ownBenchmark(services, await newUser(), {
      ...pages("a", "b"),
      "fields.csv": INVOICE_FIELDS,
    });
    await own.send("Parts", { a: answer("Acme", 1, 2) });
    await own.send("Parts", { b: answer("Nord", 3) });
    await own.send("Other", { a: answer("Apex", 1, 2), b: answer("Kite", 3) });
    const sheet = "File,Vendor,Total,Qty\na,Apex,5,1\na,,,2\nb,Kite,5,3";
    const upload = await receiveUpload(
      own.owner,
      own.slug,
      await filesOf({ "answers.csv": sheet }),
    );
    await createSubmission(own.owner, upload.id, { system: "Sheet" });
    await finishJobs();
    await own.draft();
    user = own.owner;
  });

  test("keep their ground truth, their decisions and every system's answers", async () => {
    const { owner, slug } = own;
    const questions = await questionsIn(owner, slug, "open");
    const question = questions.find(({ document }) => document === "a");
    await answerTo(owner, slug, question, {
      choice: question.choices.findIndex(({ systems }) => systems.includes("Parts")),
    });

    const scores = await own.scores();
    const preview = await applied(owner, edit(owner, slug, renaming(NAMES)));
    expect(preview.warnings).toEqual([]);
    expect(preview.effects.at(-1).text).toBe(
      "rename vendor to supplier, line_items[].qty to rows[].quantity",
    );
    const expectScores = async () => {
      for (const [system, score] of Object.entries(await own.scores()))
        expect(score, system).toBeCloseTo(scores[system], 12);
    };
    await expectScores();

    await applied(owner, edit(owner, slug, renaming({ supplier: "Seller" })));
    await expectScores();
    expect(
      (await questionsIn(owner, slug, "open")).map(({ document, path }) => [document, path]),
    ).toEqual([["b", "seller"]]);
    const [flag] = await db().flag.findMany({ where: { benchmark: { slug } } });
    expect(flagFormat.unpack(flag.detail).dispute.path).toBe("seller");

    const [last] = await questionsIn(owner, slug, "open");
    await answerTo(owner, slug, last, {
      choice: last.choices.findIndex(({ systems }) => systems.includes("Parts")),
    });
    await applied(owner, takeDecisions(owner, slug));
    const oneWrongInEach = expect.closeTo((3 / 4 + 2 / 3) / 2, 12);
    expect(await own.scores()).toEqual({ Parts: 1, Other: oneWrongInEach, Sheet: oneWrongInEach });
  });

  test("count as read, unlike a field that is added after the runs", async () => {
    expect((await textsOf(own.slug))[2]).toBe("3 systems");
    const fee = { id: "new", parent: "", name: "Fee", key: "fee", type: "number", description: "" };
    await applied(
      own.owner,
      edit(own.owner, own.slug, (rows) => [...rows, fee]),
    );
    expect((await textsOf(own.slug))[2]).toBe("1 field has not been read");
  });

  test("cannot hand a former name to another field, nor overwrite a later edit", async () => {
    const { owner, slug } = own;
    await expect(planned(owner, edit(owner, slug, renaming({ total: "Vendor" })))).rejects.toThrow(
      "cannot take that name",
    );
    const stale = changeFields(owner, slug, { set: "kind:", from: "another", text: "{}" });
    await expect(planned(owner, stale)).rejects.toThrow("changed since you began");
  });
});
