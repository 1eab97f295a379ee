import type { DocumentInfo } from "../benchmarks/versions";
import { readChunks } from "../db/chunks";
import type { StoredPair } from "../sandbox/score-batch";
import { predictionKey } from "./keys";

const MOST_DOCUMENTS = 24;
const MOST_ROWS = 3000;

/** Short documents go together, so that the database is asked less often; long ones go alone. */
export function inBatches(documents: DocumentInfo[]): DocumentInfo[][] {
  const batches: DocumentInfo[][] = [];
  let rows = Infinity;
  for (const document of documents) {
    rows += document.longestList;
    if (rows > MOST_ROWS || batches.at(-1)!.length === MOST_DOCUMENTS) {
      batches.push([]);
      rows = document.longestList;
    }
    batches.at(-1)!.push(document);
  }
  return batches;
}

export async function loadPairs(uploadId: string, batch: DocumentInfo[]): Promise<StoredPair[]> {
  const stored = await readChunks(batch.flatMap(({ name, contentKey }) => [contentKey, predictionKey(uploadId, name)]));
  return batch.map(({ name, contentKey }) => ({
    content: stored.get(contentKey)!,
    prediction: stored.get(predictionKey(uploadId, name)),
  }));
}
