import { type DocumentInfo, lockBoard } from "../benchmarks/versions";
import type { Transaction } from "../store/client";

/**
 * Keeps new versions away until the transaction ends, and says whether the document is still as it
 * was read. A flag names a place in it, so none may be written otherwise.
 */
export async function lockDocument(
  tx: Transaction,
  benchmarkId: string,
  { name, contentKey }: DocumentInfo,
): Promise<boolean> {
  await lockBoard(tx, benchmarkId);
  return (await tx.document.count({ where: { benchmarkId, name, contentKey, until: null } })) > 0;
}
