// Usage: npx tsx scripts/bench/draft.ts FOLDER [SYSTEM...]
// How near drafted ground truth comes to the real one. FOLDER is a benchmark with ground truth, and
// a folder for each system under results/. The site is given it without the ground truth, and each
// question is answered, one at a time, with the choice that agrees best with what was left out.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createUser } from "../../lib/accounts/users";
import { findAccount } from "../../lib/accounts/viewer";
import type { FlagDetail } from "../../lib/benchmarks/flag-detail";
import { findDocument } from "../../lib/benchmarks/versions";
import { inPoints } from "../../lib/display";
import { scoreFiles } from "../../lib/evaluate/score-files";
import { roleOf } from "../../lib/formats/benchmark/plain/parts";
import { loadDocument, readBenchmark } from "../../lib/formats/benchmark/read";
import type { BenchmarkDocument } from "../../lib/formats/benchmark/types";
import { listPath } from "../../lib/formats/files";
import { applyDecisions } from "../../lib/gold/decisions";
import { editFor } from "../../lib/gold/edits";
import { log } from "../../lib/log";
import { createBenchmark } from "../../lib/own-benchmarks/bring-files";
import { findOwnBenchmark } from "../../lib/own-benchmarks/find";
import { answerQuestions, updateTruth } from "../../lib/own-benchmarks/truth/answer";
import { truthStateOf, type TruthState } from "../../lib/own-benchmarks/truth/state";
import { scoreDocument } from "../../lib/scoring";
import { openServices } from "../../lib/server/services";
import { startWorker } from "../../lib/server/worker";
import { readValue } from "../../lib/store/chunks";
import { db } from "../../lib/store/client";
import { unpackJson } from "../../lib/store/packing";
import { createSubmission } from "../../lib/submissions/create";
import { receiveUpload } from "../../lib/submissions/receive";
import { newDatabase } from "../../lib/testing/database";
import { finishJobs } from "../../lib/testing/jobs";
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

async function bestChoice({ version }: TruthState, id: string): Promise<number> {
  const flag = await db().flag.findUniqueOrThrow({ where: { id } });
  const { dispute } = unpackJson<FlagDetail>(flag.detail);
  const { contentKey } = await findDocument(version, flag.document);
  const draft = unpackJson<BenchmarkDocument>(await readValue(contentKey));
  const truth = loadDocument(
    real.entries.find((entry) => entry.id === flag.document)!,
    real.rulebook,
  ).document;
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
  const { slug } = await createBenchmark(await signIn(), { name: "Draft" }, unlabelled);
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

  const stateNow = async () => truthStateOf(await findOwnBenchmark(buyer, slug));
  let decisions = 0;
  async function report(label: string, drafts = false): Promise<TruthState> {
    await updateTruth(buyer, slug, { drafts });
    await finishJobs();
    const state = await stateNow();
    const scores = systems.map((name) => state.scores.find(({ system }) => system === name)!.score);
    printRow(label, String(decisions), String(state.open), ...scores.map(inPoints));
    return state;
  }
  async function settleWhile(state: TruthState, goesOn: (state: TruthState) => boolean) {
    for (; state.open && goesOn(state); state = await stateNow(), decisions++) {
      const { id } = state.groups[0]!.questions[0]!;
      await answerQuestions(buyer, slug, {
        ids: [id],
        answer: { choice: await bestChoice(state, id) },
      });
    }
  }
  await settleWhile(await report("Drafted", true), ({ decisive }) => decisive > 0);
  await settleWhile(await report("The winner cannot change"), () => true);
  await report("All settled");
}

const database = await newDatabase();
Object.assign(process.env, database.env);
log.level = "warn";
const close = await openServices("site");
const stopWorker = startWorker();
await measure().finally(() => stopWorker().then(close).then(database.remove));
