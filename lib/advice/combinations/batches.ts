import type { DocumentInfo } from "../../benchmarks/versions";
import type { Run } from "../../leaderboard/scores/runs";
import { readChunks } from "../../store/chunks";
import { db } from "../../store/client";
import { predictionKeysOf } from "../../store/readings";
import { inBatches } from "../../submissions/batches";

async function keysOf({ scoringId }: Run) {
  const where = { scorings: { some: { id: scoringId } } };
  return predictionKeysOf(await db().reading.findFirstOrThrow({ where }));
}

/** Each document with the runs' predictions, and its schema or its content, a task's worth at a time. */
export async function* batchesOf(
  runs: Run[],
  documents: DocumentInfo[],
  key: "schemaKey" | "contentKey",
) {
  const keys = await Promise.all(runs.map(keysOf));
  for (const batch of await inBatches(keys[0]!, documents)) {
    const wanted = batch.map(({ name }) => keys.map((own) => own.get(name) ?? ""));
    const stored = await readChunks([...batch.map((document) => document[key]), ...wanted.flat()]);
    yield batch.map((document, at) => ({
      document,
      stored: stored.get(document[key])!,
      predictions: wanted[at]!.map((each) => stored.get(each)),
    }));
  }
}
