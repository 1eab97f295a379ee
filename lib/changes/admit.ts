import { findBenchmark, requireAccount } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { checkRoom } from "../benchmarks/storage";
import { plural } from "../display";
import { UserError } from "../errors";
import { numberSetting } from "../runtime/settings";
import { db, type Transaction } from "../store/client";

/** Zero turns the feature off. Those that exist stay, and can be exported and deleted. */
export const benchmarkLimit = () => numberSetting("EXTRACTBENCH_OWN_BENCHMARKS", 10);

function checkTurnedOn(): void {
  if (!benchmarkLimit())
    throw new UserError("forbidden", "This site does not let accounts bring their own documents.");
}

export async function checkMayCreate(viewer: Viewer, tx: Transaction = db()): Promise<void> {
  const { id: ownerId, maker } = requireAccount(viewer);
  checkTurnedOn();
  if (maker)
    throw new UserError(
      "forbidden",
      "A team's token cannot make a benchmark. Make it with your own account, and then give it to the team.",
    );
  if ((await tx.benchmark.count({ where: { ownerId } })) < benchmarkLimit()) return;
  throw new UserError(
    "conflict",
    `An account may have ${plural(benchmarkLimit(), "benchmark")} (EXTRACTBENCH_OWN_BENCHMARKS). Delete one of yours first.`,
  );
}

/**
 * What can be refused before any byte is read. Without a slug, the files are for a new benchmark.
 */
export async function admitFiles(viewer: Viewer, slug: string | undefined, bytes = 0) {
  const account = requireAccount(viewer);
  const benchmark =
    slug === undefined ? undefined : await findBenchmark(viewer, slug, "editDocuments");
  if (benchmark) checkTurnedOn();
  else await checkMayCreate(viewer);
  await limitRate("uploads", viewer);
  const ownerId = benchmark?.ownerId ?? account.id;
  await checkRoom(ownerId, bytes);
  return { benchmark, ownerId };
}

export type Admitted = Awaited<ReturnType<typeof admitFiles>>;
