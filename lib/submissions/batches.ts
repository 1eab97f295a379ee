import type { DocumentInfo } from "../benchmarks/versions";
import { readChunks, storedSizes } from "../db/chunks";
import type { StoredPair } from "../sandbox/score-batch";
import { predictionKey } from "./keys";

const MOST_DOCUMENTS = 24;
const MOST_ROWS = 3000;
const MOST_BYTES = 1 << 20;

/** Short documents go together, so that the database is asked less often; long ones, and large predictions, go alone. */
export async function inBatches(uploadId: string, documents: DocumentInfo[]): Promise<DocumentInfo[][]> {
  const sizes = await storedSizes(uploadId);
  const batches: DocumentInfo[][] = [];
  let [rows, bytes] = [Infinity, 0];
  for (const document of documents) {
    const size = sizes.get(predictionKey(uploadId, document.name)) ?? 0;
    rows += document.longestList;
    bytes += size;
    if (rows > MOST_ROWS || bytes > MOST_BYTES || batches.at(-1)!.length === MOST_DOCUMENTS) {
      batches.push([]);
      [rows, bytes] = [document.longestList, size];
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
