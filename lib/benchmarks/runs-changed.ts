import { policyOf } from "../accounts/policy";
import type { Transaction } from "../store/client";
import type { Benchmark } from "../store/generated/client";

/** A draft rests on the runs that are on the board, so it is marked as out of date. */
export async function noteRunsChanged(tx: Transaction, benchmark: Benchmark): Promise<void> {
  if (!policyOf(benchmark).scoresDrafts) return;
  await tx.benchmark.update({ where: { id: benchmark.id }, data: { needsComparing: true } });
}
