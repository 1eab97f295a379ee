import { batchIdOf } from "../formats/entries/names";
import { readAhead } from "../store/read-ahead";
import { runTask } from "./run-task";
import type { DocumentInfo } from "./versions";

export async function* templateLines(documents: DocumentInfo[]): AsyncIterable<string> {
  const keys = documents.map(({ schemaKey }) => schemaKey);
  const outputAt = readAhead(keys, (batch) => runTask("blankOutputs", batch, { lane: "large" }));
  for (const [at, { name }] of documents.entries()) {
    const output = await outputAt(at);
    const names = { id: name, custom_id: batchIdOf(name) };
    const line = { ...names, output, citations: [], cost_usd: null, latency_ms: null };
    yield `${JSON.stringify(line)}\n`;
  }
}
