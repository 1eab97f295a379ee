// Writes format-2.* beside this file: a backup as commit 0452866 makes it, with drafts, decisions
// and imports under way, and the scores that it then gives.
// Usage: npx tsx make-format-2.mjs CHECKOUT, where CHECKOUT is that commit, built.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";

const [checkout = ""] = process.argv.slice(2);
const released = Object.assign(
  {},
  ...(await Promise.all(
    `accounts/users accounts/viewer benchmarks/downloads benchmarks/import benchmarks/import-job formats/files
     jobs/queue own-benchmarks/bring-files own-benchmarks/find
     own-benchmarks/truth/answer own-benchmarks/truth/questions own-benchmarks/truth/state
     review/agreement review/decide review/flags review/queue review/revise server/services
     server/worker store/client submissions/create submissions/receive testing/database
     testing/jobs testing/site testing/write-files leaderboard/board leaderboard/query`
      .split(/\s+/)
      .map((name) => import(join(checkout, "lib", `${name}.ts`))),
  )),
);
const { db, finishJobs, OPERATOR } = released;

const { env, folder, remove } = await released.newDatabase({ embedded: true });
Object.assign(process.env, env, { EXTRACTBENCH_LOG: "warn" });
const close = await released.openServices("site");
const stopWorker = released.startWorker();

const as = async (/** @type {string} */ name) => ({
  account: await released.findAccount({ email: `${name}@example.com` }),
  address: name,
});
const filesOf = (/** @type {object} */ files) =>
  released.listPath(released.writeFiles(join(folder, released.newId()), files));

/** @param {string} owner @param {string} slug @param {string} system @param {object} answers */
async function submit(owner, slug, system, answers) {
  const lines = Object.entries(answers).map(([id, output]) => JSON.stringify({ id, output }));
  const files = await filesOf({ "run.jsonl": lines.join("\n") });
  const upload = await released.receiveUpload(await as(owner), slug, files);
  await released.createSubmission(await as(owner), upload.id, { system, publish: true });
  await finishJobs();
}

for (const name of ["ann", "bob", "cat"])
  await released.createUser({ email: `${name}@example.com`, name, isAdmin: true });

const text = { type: "string" };
const row = { type: "object", properties: { item: text, code: text } };
const schema = {
  type: "object",
  properties: { name: text, city: text, rows: { type: "array", items: row } },
};
const rowsOf = (/** @type {string[]} */ ...items) =>
  items.map((item) => ({ item, code: `${item}-code` }));
const answer = { name: "Acme", city: "Oslo", rows: rowsOf("bolt", "nut") };

// A board of the site's: a reviewed version, then a decision, a dispute, an open flag and a draft.
const gold = {
  name: "Acne",
  city: "Olso",
  rows: [{ item: "bolt", code: "wrong" }, answer.rows[1]],
};
const board = await filesOf({
  "schema.json": schema,
  "a.html": "a",
  "b.html": "b",
  "gold/a.json": gold,
});
const options = {
  slug: "site",
  files: board,
  hidden: false,
  membersOnly: false,
  note: "Imported from a",
};
await released.importBenchmark(OPERATOR, options, () => () => {});
for (const name of ["ann", "bob", "cat"])
  await submit(name, "site", name, {
    a: answer,
    b: { ...answer, name: `By ${name}`, city: `In ${name}` },
  });
await released.startAgreement(await as("ann"), "site");
await finishJobs();

/** @param {string} who @param {string} document @param {string} path @param {object} decision */
async function decide(who, document, path, decision) {
  const { items } = await released.reviewQueue(await as(who), "site", "all");
  const item = items.find(
    (/** @type {{ document: string, path: string }} */ each) =>
      each.document === document && each.path === path,
  );
  await released.decide(await as(who), "site", { flag: item.id, ...decision });
}
await decide("ann", "a", "name", { choice: "candidate", candidate: 0 });
await released.reviseGold(await as("ann"), "site");
await finishJobs();
await decide("ann", "a", "city", { choice: "value", text: "Bergen" });
await released.reportCell(await as("cat"), "site", {
  document: "a",
  path: "rows[1].item",
  note: "Look",
});
await decide("ann", "a", "rows[1].item", { choice: "keep" });
await decide("bob", "a", "rows[1].item", { choice: "blank" });
await decide("ann", "b", "name", { choice: "value", text: "Drafted" });

// An account's draft: a record that was ruled out, then a decision that is in no version yet.
const pages = { "schema.json": schema, "a.html": "a" };
const { slug } = await released.createBenchmark(
  await as("ann"),
  { name: "Own" },
  await filesOf(pages),
);
await finishJobs();
const withGhost = { ...answer, rows: rowsOf("bolt", "nut", "ghost") };
await submit("ann", slug, "One", { a: withGhost });
await submit("ann", slug, "Two", { a: { ...withGhost, name: "Other" } });
await submit("ann", slug, "Three", { a: { ...answer, city: "Rome" } });
await released.updateTruth(await as("ann"), slug, { drafts: true });
await finishJobs();

/** @param {string} path @param {string} system */
async function sideWith(path, system) {
  const state = await released.truthStateOf(await released.findOwnBenchmark(await as("ann"), slug));
  const questions = await released.nextQuestions(state);
  const { id, choices } = questions.find(
    (/** @type {{ path: string }} */ each) => each.path === path,
  );
  const choice = choices.findIndex((/** @type {{ systems: string[] }} */ each) =>
    each.systems.includes(system),
  );
  await released.answerQuestions(await as("ann"), slug, { ids: [id], answer: { choice } });
}
await sideWith("rows[2]", "Three");
await released.updateTruth(await as("ann"), slug);
await finishJobs();
await sideWith("name", "Two");

const scores = [];
for (const { number, benchmark } of await db().version.findMany({ include: { benchmark: true } })) {
  const query = { ...released.boardQuerySchema.parse({ version: number }), offset: 0, limit: 9 };
  const { shown } = await released.readBoard(OPERATOR, benchmark.slug, query);
  const entries = shown.map(
    (/** @type {{ system: string, valueF1: number }} */ { system, valueF1 }) => ({
      system,
      valueF1,
    }),
  );
  scores.push({ slug: benchmark.slug, number, entries });
}

// Files that were accepted and not read yet, and a benchmark that a kill left empty.
await stopWorker();
released.localWorker.run = undefined;
const waiting = await released.createBenchmark(
  await as("bob"),
  { name: "Waiting" },
  await filesOf(pages),
);
const zip = await buffer(await released.download(OPERATOR, "site", "sidecars.zip"));
await released.startArchiveImport(
  await as("ann"),
  { slug: "zipped" },
  await filesOf({ "a.zip": zip }),
);
const ownerId = (await as("cat")).account.id;
await db().benchmark.create({
  data: { id: "empty", slug: "empty", name: "Empty", rulebook: "declared", ownerId },
});
await close();

const output = (/** @type {string} */ name) => join(import.meta.dirname, `format-2.${name}`);
writeFileSync(output("answers.jsonl"), `${JSON.stringify({ own: slug, waiting, scores })}\n`);
await released.cli(env, "backup", output("backup"));
await remove();
