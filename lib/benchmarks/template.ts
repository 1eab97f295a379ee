import { branchesOfType, propertiesOf, rootBranches } from "../scoring";
import { schemaOf } from "./document-file";
import type { DocumentInfo } from "./versions";

export async function* templateLines(documents: DocumentInfo[]): AsyncIterable<string> {
  for (const document of documents) {
    const keys = [...propertiesOf(rootBranches(await schemaOf(document)))];
    const output = Object.fromEntries(
      keys.map(([key, branches]) => [key, branchesOfType(branches, "array").length ? [] : null]),
    );
    yield `${JSON.stringify({ id: document.name, output, citations: [], cost_usd: null, latency_ms: null })}\n`;
  }
}
