// Usage: npx tsx scripts/bench/changes.ts [questions] [fields] [removals]
// What one account's large changes cost the others. This process stands for the web server: while
// each step runs, another visitor keeps reading a board, and their longest wait is given.
import { setTimeout as sleep } from "node:timers/promises";
import { findBenchmark } from "../../lib/accounts/access";
import { createUser } from "../../lib/accounts/users";
import { findAccount, OPERATOR } from "../../lib/accounts/viewer";
import { storedBytes } from "../../lib/benchmarks/storage";
import * as requests from "../../lib/changes/requests";
import { listPath } from "../../lib/formats/disk/files";
import { seedBoards } from "../../lib/install/seed";
import type { Json } from "../../lib/json/value";
import { getStandings } from "../../lib/leaderboard/rankings/standings";
import { log } from "../../lib/runtime/log";
import { openServices } from "../../lib/server/services";
import { startWorker } from "../../lib/server/worker";
import { newId, pool } from "../../lib/store/client";
import { createSubmission } from "../../lib/submissions/create";
import { receiveUpload } from "../../lib/submissions/receive";
import { answerTo, applied, planned } from "../../lib/testing/changes";
import { newDatabase } from "../../lib/testing/database";
import { finishJobs } from "../../lib/testing/jobs";
import { writeFiles } from "../../lib/testing/write-files";
import { readQueue } from "../../lib/truth/queue";
import { truthStateOf } from "../../lib/truth/state";
import { printHeader, printRow } from "./measure";

const database = await newDatabase();
const email = "buyer@example.com";
const signIn = async () => ({ account: await findAccount({ email }), address: "" });
const filesOf = (files: Record<string, Json>) =>
  listPath(writeFiles(`${database.folder}/${newId()}`, files));
const range = (length: number) => Array.from({ length }, (_, at) => at);
const text = { type: "string" };

async function timed<T>(label: string, work: () => Promise<T>): Promise<T> {
  let isDone = false;
  let longest = 0;
  async function visit() {
    while (!isDone) {
      const asked = performance.now();
      await sleep(20);
      await getStandings(await findBenchmark(OPERATOR, "llamaindex"));
      longest = Math.max(longest, performance.now() - asked - 20);
    }
  }
  const start = performance.now();
  const [result] = await Promise.all([work().finally(() => (isDone = true)), visit()]);
  printRow(
    label,
    `${((performance.now() - start) / 1000).toFixed(1)} s`,
    `${Math.round(longest)} ms`,
  );
  return result;
}

/** `answerOf` gives each system's answer to each document. The first one's is the ground truth. */
async function newBenchmark(
  {
    schema,
    documents,
    systems,
    isLabelled,
  }: { schema: Json; documents: number; systems: number; isLabelled: boolean },
  answerOf: (system: number, document: number) => Json,
) {
  const ids = range(documents).map((at) => `document-${at}`);
  const files: Record<string, Json> = { "schema.json": schema };
  ids.forEach((id, at) => {
    files[`${id}.html`] = `<p>${id}</p>`;
    if (isLabelled) files[`gold/${id}.json`] = answerOf(0, at);
  });
  const { slug } = await requests.createBenchmark(
    await signIn(),
    { name: "Large" },
    await filesOf(files),
    { automatic: true },
  );
  await finishJobs();
  const buyer = await signIn();
  for (const system of range(systems)) {
    const lines = ids.map((id, at) => JSON.stringify({ id, output: answerOf(system, at) }));
    const upload = await receiveUpload(
      buyer,
      slug,
      await filesOf({ "run.jsonl": lines.join("\n") }),
    );
    await createSubmission(buyer, upload.id, { system: `System ${system}` });
  }
  await finishJobs();
  return { slug, buyer, ids };
}

const exact = (field: string) => ({ field, kind: "text", match: "exact", critical: false });

async function questions(): Promise<void> {
  const row = { type: "object", properties: { id: text, item: text, code: text } };
  const schema = { type: "object", properties: { rows: { type: "array", items: row } } };
  const { slug, buyer } = await newBenchmark(
    { schema, documents: 30, systems: 2, isLabelled: false },
    (system, document) => ({
      rows: range(1000).map((at) => ({
        id: `${document}-${at}`,
        item: `part ${at}`,
        code: `${"AB"[system]}${at}`,
      })),
    }),
  );
  await timed("Draft with 30,000 questions", () =>
    applied(buyer, requests.compareSystems(buyer, slug, { drafts: true })),
  );
  await timed("Its ranking's notice", async () => truthStateOf(await findBenchmark(buyer, slug)));
  const queue = await timed("Its queue", () => readQueue(buyer, slug));
  const question = queue.questions[0]!;
  await timed(`Decide ${question.alike + 1} of ${queue.tally.open}`, () =>
    answerTo(buyer, slug, question, { choice: 0 }, { alike: question.alike }),
  );
  await timed("Its queue again", () => readQueue(buyer, slug));
  await timed("Plan and save a rule", () =>
    applied(buyer, requests.changeRules(buyer, slug, { rules: [exact("rows[].item")] })),
  );
}

async function fields(): Promise<void> {
  const names = range(2000).map((at) => `field${at}`);
  const each = (valueOf: (name: string) => Json) =>
    Object.fromEntries(names.map((name) => [name, valueOf(name)]));
  const schema = { type: "object", properties: each(() => text) };
  const { slug, buyer } = await newBenchmark(
    { schema, documents: 20, systems: 3, isLabelled: true },
    (system, document) => each((name) => `${system ? "VALUE" : "value"} ${name} ${document}`),
  );
  await timed("Plan rules for 2,000 fields", () =>
    planned(buyer, requests.changeRules(buyer, slug, { rules: names.map(exact) })),
  );
}

async function removals(): Promise<void> {
  const schema = { type: "object", properties: { name: text } };
  const { slug, buyer, ids } = await newBenchmark(
    { schema, documents: 2000, systems: 3, isLabelled: true },
    (_, at) => ({ name: `Firm ${at}` }),
  );
  async function sizes(): Promise<string> {
    const { rows } = await pool().query<{ bytes: number }>(
      "SELECT pg_database_size(current_database())::float8 AS bytes",
    );
    const inMb = (bytes: number) => `${(bytes / (1 << 20)).toFixed(1)} MB`;
    return `the database takes ${inMb(rows[0]!.bytes)}, and ${inMb(await storedBytes(buyer.account!.id))} are counted`;
  }
  const before = await sizes();
  await timed("30 removals from 2,000 documents", async () => {
    for (const id of ids.slice(0, 30))
      await applied(buyer, requests.removeDocuments(buyer, slug, [id]));
  });
  console.log(`Before them ${before}. After them ${await sizes()}.`);
}

const PARTS: Record<string, () => Promise<void>> = { removals, questions, fields };

async function measure(): Promise<void> {
  await seedBoards();
  await createUser({ email, name: "Buyer", isAdmin: false });
  printHeader("Step", "Takes", "Another's longest wait");
  const chosen = process.argv.slice(2);
  for (const name of chosen.length ? chosen : Object.keys(PARTS)) await PARTS[name]!();
}

Object.assign(process.env, database.env);
log.level = "warn";
const close = await openServices("site");
const stopWorker = startWorker();
await measure().finally(() => stopWorker().then(close).then(database.remove));
