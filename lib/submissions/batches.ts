import type { DocumentInfo } from "../benchmarks/versions";
import { readChunks, storedSizes } from "../store/chunks";
import type { StoredPair } from "./tasks/score-batch";

const MAX_DOCUMENTS = 24;
const MAX_ROWS = 3000;
const MAX_BYTES = 1 << 20;

/**
 * Short documents go together, so that the database is asked less often; long ones, and large
 * predictions, go alone.
 */
export async function inBatches(
  keys: Map<string, string>,
  documents: DocumentInfo[],
): Promise<DocumentInfo[][]> {
  const sizes = await storedSizes(documents.flatMap(({ name }) => keys.get(name) ?? []));
  const batches: DocumentInfo[][] = [];
  let rows = Infinity;
  let bytes = 0;
  for (const document of documents) {
    const size = sizes.get(keys.get(document.name) ?? "") ?? 0;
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

export async function loadPairs(
  predictionKeys: Map<string, string>,
  batch: DocumentInfo[],
): Promise<StoredPair[]> {
  const keys = batch.map(({ name }) => predictionKeys.get(name) ?? "");
  const stored = await readChunks([...batch.map(({ contentKey }) => contentKey), ...keys]);
  return batch.map(({ contentKey }, at) => ({
    content: stored.get(contentKey)!,
    prediction: stored.get(keys[at]!),
  }));
}
