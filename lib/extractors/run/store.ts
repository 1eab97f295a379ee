// Where a run keeps what it must not lose. The command line's is a file.
import type { UserError } from "../../errors";
import { parseJsonBytes } from "../../formats/parsing/json-text";
import type { Tokens } from "../../formats/prices/tokens";
import type { Extraction, JobIds } from "../extractor";
import type { Receipt } from "./receipt";

/** What is remembered of a document's line. Outputs can be large, so they stay in the store. */
export interface Recorded {
  failed: boolean;
  retryable: boolean;
  unenforced: boolean;
  converted: boolean;
  tries: number;
  retries: number;
  costUsd?: number;
  unmeteredUsd?: number;
  pages?: number;
  tokens?: Tokens;
  input?: string;
  date?: string;
}

/** A document that has been taken up. It is stored before anything is sent. */
export interface Pending {
  input: string;
  /** The `tries` that its line will have. Once there is such a line, only tidying is left. */
  tries: number;
  /** Set aside for the request or job under way. */
  reservedUsd?: number;
  /** The most that earlier requests of this try can have cost. */
  lostUsd: number;
  job?: JobIds;
}

/**
 * One run at a time may use a store. A write must be durable when it resolves, and show in the
 * maps by then.
 */
export interface RunStore {
  readonly recorded: ReadonlyMap<string, Recorded>;
  readonly pending: ReadonlyMap<string, Pending>;
  readonly receipt?: Receipt;
  /** Adds a document's line, or replaces it. */
  write(id: string, extraction: Extraction): Promise<void>;
  setPending(id: string, pending: Pending | undefined): Promise<void>;
  setReceipt(receipt: Receipt): Promise<void>;
  /** The error for a store that belongs to another run. The reason follows the store's name. */
  refusal(reason: string): UserError;
}

/** All that planning a run and counting its cost need of a store. */
export type RunRecords = Pick<RunStore, "recorded" | "pending">;

const numberIn = (value: unknown) => (typeof value === "number" ? value : undefined);

/** A line may have been edited, or written by another program. */
export function recordedOf(line: Extraction): Recorded {
  const { error, output } = line;
  const isBroken =
    typeof output === "string" && parseJsonBytes(Buffer.from(output), "output").broken;
  return {
    failed: Boolean(error || isBroken),
    retryable: line.retryable === true,
    unenforced: Boolean(line.unenforced),
    converted: Boolean(line.converted),
    tries: numberIn(line.tries) ?? 1,
    retries: numberIn(line.retries) ?? 0,
    costUsd: numberIn(line.cost_usd),
    unmeteredUsd: numberIn(line.unmetered_usd),
    pages: numberIn(line.pages),
    tokens: line.tokens,
    input: line.input,
    date: line.date,
  };
}

/** What is pending for a document, unless its line has been written since. */
export function unsettled({ pending, recorded }: RunRecords, id: string): Pending | undefined {
  const found = pending.get(id);
  return found && found.tries > (recorded.get(id)?.tries ?? 0) ? found : undefined;
}

/** Whether a service may be working on it, or holds its paid answer. */
export const hasOpenJob = (pending: Pending | undefined) =>
  pending?.job !== undefined && pending.reservedUsd !== undefined;

export function spendingOf(store: RunRecords) {
  let costUsd: number | null = null;
  let unmeteredUsd = 0;
  let reservedUsd = 0;
  for (const line of store.recorded.values()) {
    if (line.costUsd !== undefined) costUsd = (costUsd ?? 0) + line.costUsd;
    unmeteredUsd += line.unmeteredUsd ?? 0;
  }
  for (const id of store.pending.keys()) {
    const pending = unsettled(store, id);
    unmeteredUsd += pending?.lostUsd ?? 0;
    reservedUsd += pending?.reservedUsd ?? 0;
  }
  const atMostUsd = (costUsd ?? 0) + unmeteredUsd + reservedUsd;
  return { costUsd, unmeteredUsd, reservedUsd, atMostUsd };
}
