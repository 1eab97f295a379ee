import type { Tokens } from "../formats/prices/tokens";
import type { Json, JsonObject } from "../json/value";
import type { Citation } from "../scoring";

/** What is known of a document before its file is read. Its schema has no `evaluation_config`. */
export interface TaskOutline {
  /** In lower case, without the dot. */
  extension: string;
  pages?: number | null;
  bytes?: number;
  schema: Json;
  /** The run's own, and then the benchmark's for this document. */
  instructions?: string;
}

/** All that an extractor sees of a document. */
export interface ExtractionTask extends TaskOutline {
  file: Uint8Array;
  /** What to call the file, if it is written to disk. No service is told it. */
  fileName?: string;
}

/** One line of a predictions file, less its id. */
export interface Extraction {
  output?: Json;
  citations?: Citation[];
  /** From 0 to 1, by the path of each value. */
  confidence?: Record<string, number>;
  cost_usd?: number;
  /** Whether the provider stated the dollars, or else what was multiplied by a price. */
  cost_from?: "bill" | "tokens" | "credits" | "pages";
  /** The most that requests can have cost which ended with no usage. Only a cap counts it. */
  unmetered_usd?: number;
  /** Why the provider did not hold this answer to the schema, although the run asked it to. */
  unenforced?: string;
  /** Such as "tiff to png", if the file was not sent as it is. */
  converted?: string;
  latency_ms?: number;
  pages?: number;
  error?: string;
  /** The error may pass, so the next run tries this document again. */
  retryable?: true;
  /** The answer as it came, when `output` is not that text itself. */
  raw?: string;
  tokens?: Tokens;
  /** As the provider names the model that answered. */
  model?: string;
  /** How many requests were sent again after a passing fault. */
  retries?: number;
  /** How many times a run has taken up the document, if more than once. */
  tries?: number;
  /** When it ended. */
  date?: string;
  /** A digest of the file, the schema and the instructions, by which a run knows its own. */
  input?: string;
  /** Its key among the receipt's `requests`. */
  request?: string;
}

/** What an extractor would do with a document. */
export interface Preview {
  /** As they would be sent. `format` is the schema that a model's answer is held to. */
  request: { schema: Json; instructions?: string; format?: Json };
  /** What is changed on the way out, in sentences. */
  notes?: string[];
  likelyUsd?: number;
  /** What a cap sets aside for it. */
  worstUsd?: number;
}

/** A service's ids for one document, by step. Null marks a step that was sent but not confirmed. */
export type JobIds = Record<string, string | null>;

/** What a run lends an extractor for one document. All that it is told here is stored at once. */
export interface Turn {
  /** Once aborted, nothing new may be paid for. What is under way should finish. */
  stop: AbortSignal;
  isCapped: boolean;
  /**
   * Sets aside a request's worst cost, waiting for room, and returns the sum. When the cap leaves
   * less, it grants what is left if that is at least `leastUsd`, and otherwise throws.
   */
  reserve(worstUsd: number, leastUsd?: number): Promise<number>;
  /** The request was refused, so it cost nothing. */
  release(): Promise<void>;
  /** The request may be billed but gave no usage, so all that was set aside counts as spent. */
  forfeit(): Promise<void>;
  /** As last saved, perhaps before a restart. */
  readonly job: JobIds | undefined;
  saveJob(job: JobIds): Promise<void>;
  /** The provider has taken a request, so other documents may follow. */
  onAccepted(): void;
  onRetry(): void;
}

/** Who is paid, and for what. It holds no key. */
export interface Provider {
  /** Who receives the documents. */
  recipient: string;
  /** The model or the tier. */
  model: string;
  settings: JsonObject;
  /** With their source. None if they are unknown, and then there can be no cap. */
  prices?: JsonObject;
}

export interface Extractor {
  /** As given to `--extractor`, with whatever else makes it a different system. */
  name: string;
  description: string;
  /** None for what runs on this machine. */
  provider?: Provider;
  /** Why it passes over files with this extension, if it does. */
  passesOver?(extension: string): string | undefined;
  /** Needs no key, and sends nothing. Throws `Rejected` if the document cannot be sent. */
  preview?(outline: TaskOutline): Promise<Preview>;
  /** Throws if its key or address is missing. */
  checkAccess?(): void;
  /** What tokens cost, if it has prices. */
  price?(tokens: Tokens): number | undefined;
  /** Throws a `UserError` for a fault that no document would escape, which stops the run. */
  extract(task: ExtractionTask, turn: Turn): Promise<Extraction>;
  /** Stops a job, if it is still running. */
  cancel?(job: JobIds): Promise<void>;
  /** Deletes what a job left with the service. It is called once the answer is safely stored. */
  tidy?(job: JobIds): Promise<void>;
}
