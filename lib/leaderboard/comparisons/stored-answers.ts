import { notFound } from "../../accounts/access";
import { isUserError } from "../../errors";
import { slicesOf } from "../../group-by";
import { sum } from "../../stats/sample";
import { readChunks, storedSizes } from "../../store/chunks";
import { cellKeysOf } from "../../store/results";
import { isExhausted } from "../../workers/pool";
import { resultsOf, type Run } from "../scores/runs";
import type { Standings } from "../rankings/standings";

// Short tasks, so that other views get their turn between them. The bytes are compressed ones.
const BATCH_DOCUMENTS = 100;
const BATCH_BYTES = 1 << 20;

/** Where a run's answer to each document is stored. */
async function answersOf({ catalog }: Standings, run: Run, positions: number[]) {
  const keysOf = await cellKeysOf(run.scoringId);
  return resultsOf(run, positions).map(({ status, valueF1 }, at) => {
    const { prediction = "", trace } = keysOf(catalog.documents[positions[at]!]!);
    return { prediction, trace, status, valueF1 };
  });
}

type StoredAt = Awaited<ReturnType<typeof answersOf>>[number];
type Item = { name: string; contentKey: string; answers: StoredAt[] };

const keysOf = ({ contentKey, answers }: Item) => [
  contentKey,
  ...answers.flatMap(({ prediction, trace }) => [prediction, trace]),
];

async function* batchesOf(items: Item[]): AsyncIterable<Item[]> {
  for (const page of slicesOf(items, BATCH_DOCUMENTS)) {
    const sizes = await storedSizes(page.flatMap(keysOf));
    let batch: Item[] = [];
    let bytes = 0;
    for (const item of page) {
      batch.push(item);
      bytes += sum(keysOf(item).map((key) => sizes.get(key) ?? 0));
      if (bytes < BATCH_BYTES) continue;
      yield batch;
      batch = [];
      bytes = 0;
    }
    if (batch.length) yield batch;
  }
}

/** The runs' answers and the ground truth, a task's worth at a time. Erased documents have none. */
export async function* storedAnswers(standings: Standings, runs: Run[], positions: number[]) {
  const byRun = await Promise.all(runs.map((run) => answersOf(standings, run, positions)));
  const items = positions.flatMap((position, at) => {
    const { name, contentKey, erased } = standings.catalog.documents[position]!;
    return erased ? [] : { name, contentKey, answers: byRun.map((answers) => answers[at]!) };
  });
  for await (const batch of batchesOf(items)) {
    const stored = await readChunks(batch.flatMap(keysOf));
    const answerAt = ({ prediction, trace, ...outcome }: StoredAt) => {
      if (!stored.has(trace)) throw notFound("result");
      return { prediction: stored.get(prediction), trace: stored.get(trace)!, ...outcome };
    };
    const documents = batch.map(({ contentKey, answers }) => ({
      content: stored.get(contentKey)!,
      answers: answers.map(answerAt),
    }));
    yield { names: batch.map(({ name }) => name), documents };
  }
}

/** Null where an earlier scorer's cells, or too many, cannot be laid out. */
export const unlessTooMany = <T>(work: Promise<T>) =>
  work.catch((error: unknown) => {
    if (isExhausted(error) || (isUserError(error) && error.code === "conflict")) return null;
    throw error;
  });
