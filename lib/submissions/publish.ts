import { UserError } from "../errors";
import type { Transaction } from "../store/client";
import type { Benchmark, Submission } from "../store/generated/client";

const NEAR_PERFECT = 0.99;
const COPY_SHARE = 0.9;
// With fewer, honest runs can be alike by chance.
const MIN_FOR_A_COPY = 2;

type Named = Pick<Submission, "benchmarkId" | "ownerId" | "systemKey" | "system">;

export async function checkName(
  tx: Transaction,
  { benchmarkId, ownerId, systemKey: key, system }: Named,
): Promise<void> {
  const holder = await tx.systemName.findUnique({
    where: { benchmarkId_key: { benchmarkId, key } },
  });
  if (holder && holder.ownerId !== ownerId)
    throw new UserError(
      "conflict",
      `The name "${system}" belongs to another account on this board. Choose another.`,
    );
}

export async function claimName(tx: Transaction, named: Named): Promise<void> {
  await checkName(tx, named);
  await tx.systemName.createMany({
    data: { benchmarkId: named.benchmarkId, key: named.systemKey, ownerId: named.ownerId },
    skipDuplicates: true,
  });
}

/**
 * Frees a name that none of its owner's submissions bears, or renaming one run could take any
 * number of names.
 */
export async function releaseName(
  tx: Transaction,
  { benchmarkId, ownerId, systemKey }: Named,
): Promise<void> {
  if (await tx.submission.count({ where: { benchmarkId, ownerId, systemKey } })) return;
  await tx.systemName.deleteMany({ where: { benchmarkId, ownerId, key: systemKey } });
}

async function isCopy(
  tx: Transaction,
  { uploadId, benchmarkId, ownerId, createdAt }: Submission,
): Promise<boolean> {
  const { fingerprints } = await tx.upload.findUniqueOrThrow({
    where: { id: uploadId },
    select: { fingerprints: true },
  });
  if (fingerprints.length < MIN_FOR_A_COPY) return false;
  const copies = await tx.$queryRaw<unknown[]>`
    SELECT 1 FROM "Upload" u JOIN "Submission" s ON s."uploadId" = u.id, unnest(u.fingerprints) AS fingerprint
    WHERE s."benchmarkId" = ${benchmarkId}
      AND (s.visibility = 'blocked' OR s."ownerId" IS DISTINCT FROM ${ownerId} AND s."createdAt" <= ${createdAt})
      AND fingerprint IN (SELECT unnest(fingerprints) FROM "Upload" WHERE id = ${uploadId})
    GROUP BY u.id HAVING count(*) >= ${Math.ceil(COPY_SHARE * fingerprints.length)} LIMIT 1`;
  return copies.length > 0;
}

/** With public gold anyone can upload the answers, so the unlikely waits for an admin. */
async function reasonToHold(
  tx: Transaction,
  submission: Submission,
  scoringId: string,
): Promise<string | undefined> {
  const { _avg } = await tx.result.aggregate({ where: { scoringId }, _avg: { valueF1: true } });
  // By the figure as it is shown, so that a hold tells nothing finer about hidden answers.
  if (Math.round((_avg.valueF1 ?? 0) * 1000) / 1000 >= NEAR_PERFECT)
    return "Its score is near-perfect.";
  return (await isCopy(tx, submission))
    ? "Its answers are the same as those of another account's submission, or of one that was taken down."
    : undefined;
}

/**
 * Publishes a scored submission, or holds it for an admin. The caller holds the benchmark's lock.
 */
export async function publishScored(
  tx: Transaction,
  submission: Submission,
  benchmark: Benchmark,
  scoringId: string,
): Promise<void> {
  if (submission.visibility === "blocked")
    throw new UserError("forbidden", "An admin has taken this submission down.");
  if (submission.visibility !== "private") return;
  await claimName(tx, submission);
  const trusted =
    !benchmark.screened ||
    submission.verified ||
    !submission.ownerId ||
    (await tx.user.count({ where: { id: submission.ownerId, isAdmin: true } }));
  const reason = trusted ? undefined : await reasonToHold(tx, submission, scoringId);
  await tx.submission.update({
    where: { id: submission.id },
    data: {
      visibility: reason ? "held" : "public",
      publishNote: reason ?? null,
      publishOnceDone: false,
    },
  });
}
