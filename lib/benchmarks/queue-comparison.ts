import { enqueue } from "../jobs/queue";
import { newId, type Transaction } from "../store/client";
import type { Benchmark, Prisma } from "../store/generated/client";

export interface TruthPayload {
  benchmarkId: string;
  /** Without it, the job only takes the decisions made so far into a version. */
  compares: boolean;
}

export const truthJobsOf = (benchmarkId: string) =>
  ({
    kind: "truth",
    payload: { path: ["benchmarkId"], equals: benchmarkId },
  }) satisfies Prisma.JobWhereInput;

/**
 * Has an account's own benchmark compare its systems again, after they or its documents changed.
 * The caller holds the benchmark's lock.
 */
export async function queueComparison(
  tx: Transaction,
  { id: benchmarkId, ownerId }: Benchmark,
  { compares = true } = {},
): Promise<string | undefined> {
  if (!ownerId) return undefined;
  const payload = { benchmarkId, compares };
  const waiting = await tx.job.findFirst({
    where: { kind: "truth", status: "queued", payload: { equals: payload } },
  });
  if (waiting) return waiting.id;
  const id = newId();
  await enqueue(tx, id, "truth", payload, { account: ownerId });
  return id;
}
