import type { Json } from "../json/value";
import type { Citation } from "../scoring";

/** All that an extractor sees of a document. Its schema has no `evaluation_config`. */
export interface ExtractionTask {
  pdf: Uint8Array;
  schema: Json;
  /** What to call the PDF, if it is written to disk. */
  fileName?: string;
}

/**
 * As the provider counts them. `input` includes both kinds of cached token, and `output` includes
 * `reasoning`.
 */
export interface Tokens {
  input: number;
  cached: number;
  cache_write: number;
  output: number;
  reasoning: number;
}

/** One line of a predictions file, less its id. */
export interface Extraction {
  output?: Json;
  citations?: Citation[];
  cost_usd?: number;
  latency_ms?: number;
  pages?: number;
  error?: string;
  /** The error is the provider's and may pass, so the next run tries this document again. */
  retryable?: true;
  /** The answer as it came, when `output` is not that text itself. */
  raw?: string;
  tokens?: Tokens;
  /** A digest of the PDF and the schema, by which a resumed run knows its own documents. */
  input?: string;
}

export interface Extractor {
  /** As given to `--extractor`. */
  name: string;
  description: string;
  /** What tokens cost, if it has prices. */
  price?(tokens: Tokens): number | undefined;
  /**
   * Throws a `UserError` for a fault that no document would escape, which stops the run. Once
   * `stop` is aborted no new request may be sent, but one under way is paid for and should finish.
   */
  extract(task: ExtractionTask, stop?: AbortSignal): Promise<Extraction>;
}
