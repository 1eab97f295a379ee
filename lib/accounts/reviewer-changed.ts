import type { Transaction } from "../store/client";
import type { Prisma } from "../store/generated/client";

/**
 * A person's answers count only while they may review. So an estimate that rests on some is marked
 * as out of date when their rights change.
 */
export async function noteReviewerChanged(
  tx: Transaction,
  reviewerId: string,
  among: Prisma.BenchmarkWhereInput = {},
): Promise<void> {
  const flags = { some: { closedIn: null, reviews: { some: { reviewerId } } } };
  const where = { ...among, flags, check: { isNot: null } };
  await tx.benchmark.updateMany({ where, data: { needsComparing: true } });
}
