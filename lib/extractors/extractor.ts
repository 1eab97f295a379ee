import type { Json } from "../json/value";
import type { Citation } from "../scoring";

/** All that an extractor sees of a document. Its schema has no `evaluation_config`. */
export interface ExtractionTask {
  file: Uint8Array;
  /** In lower case, without the dot. */
  extension: string;
  pages?: number | null;
  schema: Json;
  /** What to call the file, if it is written to disk. */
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
  /** From 0 to 1, by the path of each value. */
  confidence?: Record<string, number>;
  cost_usd?: number;
  /** An estimate for requests that ended without a count of tokens. Only `--max-cost` counts it. */
  unmetered_usd?: number;
  /** Why the provider did not hold this answer to the schema, although the run asked it to. */
  unenforced?: string;
  latency_ms?: number;
  pages?: number;
  error?: string;
  /** The error is the provider's and may pass, so the next run tries this document again. */
  retryable?: true;
  /** The answer as it came, when `output` is not that text itself. */
  raw?: string;
  tokens?: Tokens;
  /** A digest of the file and the schema, by which a resumed run knows its own documents. */
  input?: string;
}

export interface Extractor {
  /** As given to `--extractor`. */
  name: string;
  description: string;
  /** Why it passes over files with this extension, if it does. */
  passesOver?(extension: string): string | undefined;
  /** What tokens cost, if it has prices. */
  price?(tokens: Tokens): number | undefined;
  /**
   * Throws a `UserError` for a fault that no document would escape, which stops the run. Once
   * `stop` is aborted no new request may be sent, but one under way is paid for and should finish.
   */
  extract(task: ExtractionTask, stop?: AbortSignal): Promise<Extraction>;
}
