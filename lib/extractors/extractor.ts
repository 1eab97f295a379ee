import type { Json } from "../scoring/json";
import type { Citation } from "../scoring/types";

/** All that an extractor sees of a document. Its schema has no `evaluation_config`. */
export interface ExtractionTask {
  pdf: Uint8Array;
  schema: Json;
}

/** One line of a predictions file, less its id. */
export interface Extraction {
  output?: Json;
  citations?: Citation[];
  cost_usd?: number;
  latency_ms?: number;
  pages?: number;
  error?: string;
}

export interface Extractor {
  /** As given to `--extractor`. */
  name: string;
  description: string;
  extract(task: ExtractionTask): Promise<Extraction>;
}
