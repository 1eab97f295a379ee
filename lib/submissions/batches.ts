import type { DocumentInfo } from "../benchmarks/versions";
import { readChunks, storedSizes } from "../store/chunks";
import { predictionKey } from "../store/keys";
import type { StoredPair } from "./tasks/score-batch";

const MAX_DOCUMENTS = 24;
const MAX_ROWS = 3000;
const MAX_BYTES = 1 << 20;

/**
 * Short documents go together, so that the database is asked less often; long ones, and large
 * predictions, go alone.
 */
export async function inBatches(
  uploadId: string,
  documents: DocumentInfo[],
): Promise<DocumentInfo[][]> {
  const sizes = await storedSizes(uploadId);
  const batches: DocumentInfo[][] = [];
  let rows = Infinity;
  let bytes = 0;
  for (const document of documents) {
    const size = sizes.get(predictionKey(uploadId, document.name)) ?? 0;
    rows += document.longestList;
    bytes += size;
    if (rows > MAX_ROWS || bytes > MAX_BYTES || batches.at(-1)!.length === MAX_DOCUMENTS) {
      batches.push([]);
      rows = document.longestList;
      bytes = size;
    }
    batches.at(-1)!.push(document);
  }
  return batches;
}

export async function loadPairs(uploadId: string, batch: DocumentInfo[]): Promise<StoredPair[]> {
  const stored = await readChunks(
    batch.flatMap(({ name, contentKey }) => [contentKey, predictionKey(uploadId, name)]),
  );
  return batch.map(({ name, contentKey }) => ({
    content: stored.get(contentKey)!,
    prediction: stored.get(predictionKey(uploadId, name)),
  }));
}
