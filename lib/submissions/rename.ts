import { dropIfUnused, ensureSystem } from "../benchmarks/systems";
import type { Transaction } from "../store/client";
import type { Benchmark, Submission } from "../store/generated/client";
import { checkName } from "./names";
import { putOnBoard } from "./publish";
import { checkMove, groupOf, withRepeats } from "./repeats";

/**
 * Gives a run and its repeats another system's name, or another group's. No other run of a former
 * system takes their place. The caller holds the benchmark's lock.
 */
export async function renameRuns(
  tx: Transaction,
  run: Submission,
  benchmark: Benchmark,
  { system: name = run.system, repeatGroup = run.repeatGroup }: Partial<Submission>,
): Promise<void> {
  if (name === run.system && repeatGroup === run.repeatGroup) return;
  const system =
    name === run.system ? undefined : await ensureSystem(tx, { ownerId: run.ownerId, name });
  const to = { benchmarkId: benchmark.id, systemId: system?.id ?? run.systemId, repeatGroup };
  const changesSystem = to.systemId !== run.systemId;
  const moving = await groupOf(tx, run);
  if (changesSystem) await checkName(tx, benchmark, system!);
  if (changesSystem || repeatGroup !== run.repeatGroup) await checkMove(tx, moving, to);
  const publishedAt = run.visibility === "private" ? null : undefined;
  await tx.submission.updateMany({
    where: withRepeats(run),
    data: {
      ...to,
      ...(system && { system: name, verified: false }),
      ...(changesSystem && { pinned: false, publishedAt }),
    },
  });
  const standing = await groupOf(tx, { ...run, ...to }, { onBoard: true });
  if (standing.length) await putOnBoard(tx, standing[0]!);
  if (changesSystem) await dropIfUnused(tx, run.systemId);
}
