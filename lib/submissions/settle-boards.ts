import { noteRunsChanged } from "../benchmarks/runs-changed";
import { switchWhenReady } from "../benchmarks/switch-version";
import type { Transaction } from "../store/client";

/**
 * What must follow when an account's or a team's runs have been deleted. A draft of the ground
 * truth may have rested on them, and a new version may have been waiting only for them. The caller
 * holds the benchmarks' locks.
 */
export async function settleBoards(tx: Transaction, ids: string[]): Promise<void> {
  for (const benchmark of await tx.benchmark.findMany({ where: { id: { in: ids } } })) {
    await noteRunsChanged(tx, benchmark);
    await switchWhenReady(tx, benchmark.id);
  }
}
