// Usage: npx tsx scripts/bench/draft.ts FOLDER [SYSTEM...]
// How near drafted ground truth comes to the real one. FOLDER is a benchmark with ground truth, and
// a folder for each system under results/. The site is given it without the ground truth, and each
// question is answered, one at a time, with the choice that agrees best with what was left out.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createUser } from "../../lib/accounts/users";
import { findAccount } from "../../lib/accounts/viewer";
import { findDocument } from "../../lib/benchmarks/versions";
import { compareSystems, createBenchmark, takeDecisions } from "../../lib/changes/requests";
import { inPoints } from "../../lib/display";
import { scoreFiles } from "../../lib/evaluate/score-files";
import { roleOf } from "../../lib/formats/benchmark/plain/parts";
import { loadDocument, readBenchmark } from "../../lib/formats/benchmark/read";
import { listPath } from "../../lib/formats/files";
import { applyDecisions } from "../../lib/gold/decisions";
import { editFor } from "../../lib/gold/edits";
import { log } from "../../lib/log";
import { scoreDocument } from "../../lib/scoring";
import { openServices } from "../../lib/server/services";
import { startWorker } from "../../lib/server/worker";
import { readValue } from "../../lib/store/chunks";
import { createSubmission } from "../../lib/submissions/create";
import { receiveUpload } from "../../lib/submissions/receive";
import { newDatabase } from "../../lib/testing/database";
import { finishJobs } from "../../lib/testing/jobs";
import { documentFormat, questionsFormat } from "../../lib/store/formats";
import { answerTo, applied } from "../../lib/testing/changes";
import { keyOf } from "../../lib/truth/cells";
import { readQueue, type Queue } from "../../lib/truth/queue";
import { printHeader, printRow } from "./measure";

const [folder = ".", ...chosen] = process.argv.slice(2);
const files = await listPath(folder);
const real = readBenchmark(files);
const systems = chosen.length
  ? chosen
  : readdirSync(join(folder, "results"), { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? entry.name : [],
    );
const outputsOf = (system: string) => listPath(join(folder, "results", system));

async function bestChoice({ state, questions: [question] }: Queue): Promise<number> {
  const { document: name, key } = question!;
  const listed = questionsFormat.unpack(await readValue(state.lists.get(name)!.key));
  const { dispute } = listed.find((each) => keyOf(each.dispute) === key)!;
  const { contentKey } = await findDocument(state.version, name);
  const draft = documentFormat.unpack(await readValue(contentKey));
  const entry = real.entries.find(({ id }) => id === name)!;
  const truth = loadDocument(entry, real.rulebook).document;
  const scores = dispute.candidates.map(({ value }) => {
    const decision = [editFor(dispute, value, "the labels")];
    const { document } = applyDecisions(draft, [decision], real.rulebook, { checksSchema: false });
    return scoreDocument(truth, { output: document.gold }, real.rulebook).valueF1;
  });
  return scores.indexOf(Math.max(...scores));
}

async function measure(): Promise<void> {
  const email = "buyer@example.com";
  await createUser({ email, name: "Buyer", isAdmin: false });
  const signIn = async () => ({ account: await findAccount({ email }), address: "" });
  const unlabelled = files.filter(({ name }) => roleOf(name) && !roleOf(name)!.includes("gold"));
  const { slug } = await createBenchmark(await signIn(), { name: "Draft" }, unlabelled, {
    automatic: true,
  });
  await finishJobs();
  const buyer = await signIn();
  const realScores = [];
  for (const system of systems) {
    const upload = await receiveUpload(buyer, slug, await outputsOf(system));
    await createSubmission(buyer, upload.id, { system });
    realScores.push((await scoreFiles(real, await outputsOf(system))).summary.valueF1!);
  }
  await finishJobs();
  printHeader("Ground truth", "Decisions", "Open", ...systems);
  printRow("The real one", "", "", ...realScores.map(inPoints));

  const queueNow = () => readQueue(buyer, slug, { patience: 600_000 });
  let decisions = 0;
  async function report(label: string, change: Promise<string>): Promise<void> {
    await applied(buyer, change);
    const { open, systems: scored } = (await queueNow()).outlook!;
    const scores = systems.map((name) => scored.find(({ system }) => system === name)!.score);
    printRow(label, String(decisions), String(open), ...scores.map(inPoints));
  }
  async function settleWhile(goesOn: (queue: Queue) => boolean): Promise<void> {
    for (let queue; (queue = await queueNow()).questions.length && goesOn(queue); decisions++)
      await answerTo(buyer, slug, queue.questions[0]!, { choice: await bestChoice(queue) });
  }
  await report("Drafted", compareSystems(buyer, slug, { drafts: true }));
  await settleWhile(({ outlook }) => outlook!.canChangeWinner);
  await report("The winner cannot change", takeDecisions(buyer, slug));
  await settleWhile(() => true);
  await report("Every question answered", takeDecisions(buyer, slug));
}

const database = await newDatabase();
Object.assign(process.env, database.env);
log.level = "warn";
const close = await openServices("site");
const stopWorker = startWorker();
await measure().finally(() => stopWorker().then(close).then(database.remove));
