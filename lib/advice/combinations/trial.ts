// A trial makes and scores every pair and triple of the shortlist. That takes from seconds to
// minutes, so it is a job, and its counts are kept until one of the runs is scored again.
import { policyOf } from "../../accounts/policy";
import { RESCORE_PRIORITY } from "../../benchmarks/queue-scoring";
import { hasOpenDraft, restsOnUncheckedDraft } from "../../benchmarks/unchecked-draft";
import { digestOf } from "../../digest";
import { cacheOf } from "../../runtime/cache";
import { markFleeting } from "../../runtime/fleeting";
import type { Handler } from "../../jobs/handler";
import { enqueue, startNow } from "../../jobs/queue";
import { getStandings, type Standings } from "../../leaderboard/rankings/standings";
import type { Run } from "../../leaderboard/scores/runs";
import { readChunks, writeChunks } from "../../store/chunks";
import { db } from "../../store/client";
import { trialKey } from "../../store/keys";
import { toChunks } from "../../store/packing";
import { runTask } from "../run-task";
import { batchesOf } from "./batches";
import { pairsAndTriples, shortlistOf } from "./shortlist";
import { triedFormat, type Tried } from "./tried";

export const TRIAL = "combinations";

export type Trial =
  | { state: "none" | "unchecked" | "failed" }
  | { state: "trying"; done: number; total: number }
  | { state: "tried"; id: string; runs: Run[]; documents: Tried[][] };

type Payload = { benchmarkId: string; untimed: boolean };

/** All that a trial depends on. It is also its job's id. */
const idOf = (runs: Run[]) =>
  digestOf(runs.map((run) => `${run.scoringId} ${run.timeLimitSeconds}\n`)).slice(0, 24);

/** With hidden answers, a combination's score would be one more that no quota counts. */
function runsToTry(standings: Standings): Run[] {
  const { benchmark, version, catalog } = standings;
  if (!policyOf(benchmark).showsDetail || version?.status !== "live") return [];
  return catalog.documents.some(({ erased }) => erased) ? [] : shortlistOf(standings);
}

const kept = cacheOf<Tried[][] | undefined>("trials of combinations", 20);

async function readTried(id: string) {
  const read = async () => {
    const stored = (await readChunks([trialKey(id)])).get(trialKey(id));
    return stored && triedFormat.unpack(stored).documents;
  };
  // A later revision makes the cache forget that it was not there.
  return (await kept([id], read)) ?? kept([id], read, Date.now());
}

/** The board's trial, which is started if there is none. */
export async function trialOf(standings: Standings): Promise<Trial> {
  const { benchmark, timeLimit } = standings;
  const runs = runsToTry(standings);
  if (!runs.length) return { state: "none" };
  if (await hasOpenDraft(benchmark)) return { state: "unchecked" };

  const id = idOf(runs);
  // The job is read first, so that one which ends between the two readings is not started again.
  const job = await db().job.findUnique({ where: { id } });
  const documents = await readTried(id);
  if (documents?.length) return { state: "tried", id, runs, documents };
  if (documents) return { state: "unchecked" };

  markFleeting();
  if (job?.status === "failed") return { state: "failed" };
  if (job && job.status !== "done") return { state: "trying", done: job.done, total: job.total };
  const payload: Payload = { benchmarkId: benchmark.id, untimed: timeLimit === "lifted" };
  await db().$transaction((tx) => enqueue(tx, id, TRIAL, payload, { priority: RESCORE_PRIORITY }));
  startNow(id);
  return { state: "trying", done: 0, total: 0 };
}

export const trialJob: Handler<Payload> = {
  async run({ benchmarkId, untimed }, { id, signal, step }) {
    const benchmark = await db().benchmark.findUnique({ where: { id: benchmarkId } });
    if (!benchmark) return;
    const standings = await getStandings(benchmark, { untimed });
    const runs = runsToTry(standings);
    // The board has moved on, and its next reader asks for a trial of the runs that it has now.
    if (idOf(runs) !== id || (await hasOpenDraft(benchmark))) return;

    const { rulebook, timeLimitSeconds } = standings.version!;
    const isUnchecked = await restsOnUncheckedDraft(benchmark, standings.version!);
    const all = isUnchecked ? [] : standings.catalog.documents;
    const terms = { rulebook, timeLimitSeconds, combinations: pairsAndTriples(runs.length) };
    const onProgress = step("Trying systems together");
    const documents: Tried[][] = [];
    for await (const batch of batchesOf(runs, all, "contentKey")) {
      // One document at a time, so that other accounts' scoring gets its turn between them.
      for (const { stored: content, predictions } of batch) {
        signal.throwIfAborted();
        documents.push(await runTask("tryCombinations", { ...terms, content, predictions }));
        onProgress(documents.length, all.length);
      }
    }
    const chunks = toChunks(triedFormat.bytes({ documents }));
    await writeChunks([{ key: trialKey(id), chunks }], { scoringId: runs[0]!.scoringId });
  },
};
