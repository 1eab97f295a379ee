// Writes format-1.* beside this file: a site's data as commit 5f3457d stores it, and what its API
// then answers. Usage: npx tsx make-format-1.mjs CHECKOUT, where CHECKOUT is that commit, built.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

const [checkout = ""] = process.argv.slice(2);
const released = Object.assign(
  {},
  ...(await Promise.all(
    `accounts/users accounts/viewer accounts/tokens benchmarks/import benchmarks/flags benchmarks/review
     benchmarks/review-queue benchmarks/revise db/client formats/files jobs/queue jobs/services jobs/worker
     submissions/change submissions/create submissions/receive testing/database testing/fixtures
     testing/notes testing/site`
      .split(/\s+/)
      .map((name) => import(join(checkout, "lib", `${name}.ts`))),
  )),
);
const { db, OPERATOR, listPath, invoices, invoicePredictions } = released;

const { env, folder, remove } = await released.newDatabase({ embedded: true });
Object.assign(process.env, env, { EXTRACTBENCH_LOG: "warn" });
const close = await released.openServices("site");
const stopWorker = released.startWorker();

/** @type {Record<string, string>} */
const tokens = {};
/** @type {Record<string, string>} */
const runs = {};
/** @param {string} name */
const as = async (name) => ({
  account: await released.findAccount({ email: `${name}@example.com` }),
  address: name,
});

async function finishJobs() {
  for (const { id } of await db().job.findMany()) await released.awaitJob(id);
}

/** @param {string} slug @param {string} path */
async function importFolder(slug, path, options = {}) {
  const files = await listPath(path);
  const all = { slug, files, hidden: false, membersOnly: false, note: "Imported", ...options };
  const { benchmarkId } = await released.importBenchmark(OPERATOR, all, () => () => {});
  await finishJobs();
  return benchmarkId;
}

/** @param {string} run @param {string} owner @param {string} slug @param {object} details @param {string} content */
async function submit(run, owner, slug, details, content) {
  const path = join(folder, `${run}.jsonl`);
  writeFileSync(path, content);
  const upload = await released.receiveUpload(await as(owner), slug, await listPath(path));
  runs[run] = (await released.createSubmission(await as(owner), upload.id, details)).id;
}

for (const name of ["admin", "ann", "bob", "rex"]) {
  await released.createUser({ email: `${name}@example.com`, name, isAdmin: name === "admin" });
  tokens[name] = await released.createToken(await as(name), { name: "Test" });
}

const documents = invoices(20);
const files = released.writeInvoices(join(folder, "invoices"), documents);
const slices = { "": { valueF1: 0.5, costPerPage: 0.01 } };
await importFolder("open", files, {
  reported: { source: "A table", results: [{ system: "Listed", category: "API", slices }] },
});
const blind = await importFolder("blind", files, { hidden: true });
const closed = await importFolder("closed", files, { membersOnly: true });
await importFolder("notes", released.writeNotes(join(folder, "notes")));
const addMember = async (
  /** @type {string} */ benchmarkId,
  /** @type {string} */ name,
  /** @type {string} */ role,
) => db().membership.create({ data: { benchmarkId, userId: (await as(name)).account.id, role } });
await addMember(blind, "rex", "reviewer");
await addMember(closed, "ann", "member");

/** @param {string} seed @param {number} accuracy @param {number} [costUsd] */
const answers = (seed, accuracy, costUsd) =>
  invoicePredictions({ seed, accuracy, costUsd }, documents);
const partial = `${answers("d", 0.7).split("\n").slice(2, 9).join("\n")}\n{"id": "invoice-0", "error": "timed out"}`;
await submit(
  "older",
  "ann",
  "open",
  { system: "alpha", publish: true, organisation: "Before" },
  answers("a", 0.6, 0.1),
);
await submit(
  "newer",
  "ann",
  "open",
  { system: "Alpha", publish: true, organisation: "After" },
  answers("b", 0.8, 0.2),
);
await submit(
  "totalled",
  "bob",
  "open",
  { system: "Beta", publish: true, totalCost: 4 },
  answers("c", 0.7),
);
await submit("private", "bob", "open", { system: "Gamma" }, partial);
await submit("held", "bob", "open", { system: "Perfect", publish: true }, answers("e", 1));
await submit("blocked", "rex", "open", { system: "Blocked", publish: true }, answers("f", 0.5));
await submit("blind", "ann", "blind", { system: "Alpha", publish: true }, answers("g", 0.8));
await submit("insider", "rex", "blind", { system: "Inside", publish: true }, answers("h", 0.9));
await submit("closed", "ann", "closed", { system: "Alpha", publish: true }, answers("i", 0.8));
const changes = {
  first: { note: "golden first remark.", rows: [{ n: 2 }, { n: 1 }] },
  second: { code: "aa" },
};
await submit(
  "notes",
  "bob",
  "notes",
  { system: "Alpha", publish: true },
  released.notePredictions(changes),
);
await finishJobs();
const admin = await as("admin");
await released.moderateSubmission(admin, runs.blocked, { decision: "hide" });
await released.moderateSubmission(admin, runs.newer, { decision: "verify" });

/** @param {string} path @param {string} text */
async function review(path, text) {
  await released.reportCell(admin, "open", { document: documents[0].id, path, note: "Doubtful" });
  const [{ id }] = (await released.reviewQueue(admin, "open", "open")).items;
  await released.decide(admin, "open", { flag: id, choice: "value", text });
}
await review("total", "7");
await released.reviseGold(admin, "open");
await finishJobs();
await review("vendor", "Decided, and in no version yet");

await stopWorker();
released.localWorker.run = undefined;
await submit("inFlight", "rex", "open", { system: "Late", publish: true }, answers("j", 0.9));
await close();

const site = await released.startSite(env, "--no-worker");
const cells = (
  /** @type {string} */ slug,
  /** @type {string} */ document,
  /** @type {string} */ rest,
) => `/benchmarks/${slug}/cells?document=${document}&${rest}`;
const everyone = [
  ...["open", "blind", "closed", "notes"].flatMap((slug) => [
    `/benchmarks/${slug}`,
    `/benchmarks/${slug}/leaderboard`,
  ]),
  cells("blind", documents[0].id, "limit=2"),
];
const calls = [
  ...["", "ann", "rex"].flatMap((who) => everyone.map((path) => [who, path])),
  ...["", "bob", "admin"].flatMap((who) =>
    ["private", "held", "blocked", "closed"].map((run) => [
      who,
      `/submissions/${runs[run]}?tag=length:long`,
    ]),
  ),
  ...["older", "newer", "totalled", "blind", "notes"].map((run) => [
    "",
    `/submissions/${runs[run]}`,
  ]),
  ["bob", "/submissions"],
  ["", "/benchmarks/open/leaderboard?version=1&tag=domain:shipping"],
  ["", `/compare?ids=${runs.newer},${runs.totalled}`],
  ...[1, 2].map((version) => [
    "",
    cells("open", documents[0].id, `ids=${runs.newer},${runs.totalled}&version=${version}`),
  ]),
  ["bob", cells("open", documents[0].id, `ids=${runs.private}&version=2`)],
  ["", cells("notes", "notes/first", `ids=${runs.notes}&version=1`)],
];
const answered = [];
for (const [who = "", path] of calls) {
  const response = await released.apiOf(site.url, tokens[who]).call(path);
  answered.push({
    who,
    path,
    status: response.status,
    body: response.ok ? await response.json() : {},
  });
}
await site.stop();

const output = (/** @type {string} */ name) => join(import.meta.dirname, `format-1.${name}`);
writeFileSync(
  output("answers.jsonl"),
  [{ tokens, runs }, ...answered].map((each) => `${JSON.stringify(each)}\n`).join(""),
);
await released.cli(env, "backup", output("backup"));
execFileSync("tar", ["-cJf", output("folder.tar.xz"), "-C", env.EXTRACTBENCH_DATA, "postgres"], {
  env: { ...process.env, XZ_OPT: "-9e" },
});
await remove();
