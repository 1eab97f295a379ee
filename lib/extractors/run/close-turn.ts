import { messageOf } from "../../errors";
import type { Extractor } from "../extractor";
import { hasOpenJob, unsettled, type RunStore } from "./store";

/**
 * Clears up after a document's turn, however it ended. An open job is left to be collected. What
 * else is with the service is deleted, and only the cost that has no line yet is remembered.
 */
export async function closeTurn(
  extractor: Extractor,
  store: RunStore,
  id: string,
  onNotice?: (message: string) => void,
): Promise<void> {
  const pending = store.pending.get(id);
  const unwritten = unsettled(store, id);
  if (!pending || hasOpenJob(unwritten)) return;
  try {
    if (pending.job) await extractor.tidy?.(pending.job);
  } catch (error) {
    return onNotice?.(`${id} is not yet deleted from the service. Run again: ${messageOf(error)}`);
  }
  // A request that was under way at a kill may have been billed in full.
  const lostUsd = unwritten ? unwritten.lostUsd + (unwritten.reservedUsd ?? 0) : 0;
  const { input, tries } = pending;
  await store.setPending(id, lostUsd ? { input, tries, lostUsd } : undefined);
}
