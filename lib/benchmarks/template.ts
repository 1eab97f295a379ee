import { batchIdOf } from "../formats/predictions/names";
import { readValue } from "../store/chunks";
import { runTask } from "./run-task";
import type { DocumentInfo } from "./versions";

export async function* templateLines(documents: DocumentInfo[]): AsyncIterable<string> {
  for (const { name, schemaKey } of documents) {
    const output = await runTask("blankOutput", await readValue(schemaKey), { lane: "large" });
    const names = { id: name, custom_id: batchIdOf(name) };
    const line = { ...names, output, citations: [], cost_usd: null, latency_ms: null };
    yield `${JSON.stringify(line)}\n`;
  }
}
