import type { DocumentInfo } from "../benchmarks/versions";
import type { DocumentResult } from "../scoring";
import { readChunks } from "../store/chunks";
import { inBatches } from "./batches";
import { runTask } from "./run-task";

/** Stored predictions as a predictions file. With results, they are written as they were scored. */
export async function* answerLines(
  keys: Map<string, string>,
  documents: DocumentInfo[],
  resultOf?: (document: DocumentInfo) => DocumentResult,
): AsyncIterable<Uint8Array> {
  const answered = documents.filter(({ name }) => keys.has(name));
  for (const batch of await inBatches(keys, answered)) {
    const wanted = batch.flatMap(({ name, schemaKey }) => [keys.get(name)!, schemaKey]);
    const stored = await readChunks(wanted);
    const items = batch.map((document) => ({
      id: document.name,
      schema: stored.get(document.schemaKey)!,
      prediction: stored.get(keys.get(document.name)!)!,
      result: resultOf?.(document),
    }));
    yield await runTask("writeAnswers", items, { lane: "large" });
  }
}
