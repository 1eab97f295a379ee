import { setTimeout as sleep } from "node:timers/promises";
import { numberSetting } from "../runtime/settings";

const MAX_BACKOFF_MS = 60_000;
// A longer Retry-After is a daily quota. Giving up leaves the choice of waiting to the user.
const MAX_WAIT_MS = 15 * 60_000;

/** A fault that may pass: a rate limit, an overloaded server, a lost connection. */
export class Transient extends Error {
  override name = "Transient";

  constructor(
    message: string,
    readonly waitMs?: number,
  ) {
    super(message);
  }
}

/** `Retry-After` is seconds or a date. OpenAI's `retry-after-ms` is finer. */
export function retryAfterMs(headers: Record<string, string | undefined> = {}): number | undefined {
  const after = headers["retry-after"]?.trim() || "none";
  const waits = [
    parseFloat(headers["retry-after-ms"] ?? ""),
    1000 * Number(after),
    Date.parse(after) - Date.now(),
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

export interface RetryLimits {
  retries?: number;
  /** A longer wait that a server asks for ends the attempts. No pause between them is longer. */
  maxWaitMs?: number;
}

export type Retry = <T>(
  attempt: () => Promise<T>,
  stop?: AbortSignal,
  onRetry?: () => void,
) => Promise<T>;

/**
 * Repeats attempts that throw `Transient`. A wait that the server asks for holds back all who share
 * the retrier.
 */
export function retrier(onNotice?: (message: string) => void, limits: RetryLimits = {}): Retry {
  const { retries = numberSetting("EXTRACTBENCH_RETRIES", 5), maxWaitMs = MAX_WAIT_MS } = limits;
  let openAt = 0;
  return async (attempt, signal, onRetry) => {
    for (let failures = 0; ; failures++) {
      while (Date.now() < openAt) await sleep(openAt - Date.now(), undefined, { signal });
      signal?.throwIfAborted();
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof Transient)) throw error;
        const wait =
          error.waitMs ??
          Math.min(MAX_BACKOFF_MS, maxWaitMs, 1000 * 2 ** failures) * (1 - Math.random() / 4);
        if (wait > maxWaitMs)
          throw new Transient(
            `${error.message} (it asks for a wait of ${Math.ceil(wait / 60_000)} minutes)`,
            wait,
          );
        if (error.waitMs !== undefined) openAt = Math.max(openAt, Date.now() + wait);
        if (failures >= retries) throw error;
        onRetry?.();
        onNotice?.(`Trying again in ${Math.ceil(wait / 1000)} s: ${error.message}`);
        if (error.waitMs === undefined) await sleep(wait, undefined, { signal });
      }
    }
  };
}
