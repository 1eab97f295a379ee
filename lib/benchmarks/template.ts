import { batchIdOf } from "../formats/predictions/names";
import { branchesOfType, propertiesOf, rootBranches } from "../scoring";
import { schemaOf } from "./document-file";
import type { DocumentInfo } from "./versions";

export async function* templateLines(documents: DocumentInfo[]): AsyncIterable<string> {
  for (const document of documents) {
    const keys = [...propertiesOf(rootBranches(await schemaOf(document)))];
    const output = Object.fromEntries(
      keys.map(([key, branches]) => [key, branchesOfType(branches, "array").length ? [] : null]),
    );
    const names = { id: document.name, custom_id: batchIdOf(document.name) };
    const line = { ...names, output, citations: [], cost_usd: null, latency_ms: null };
    yield `${JSON.stringify(line)}\n`;
  }
}
