import { enqueue } from "../jobs/queue";
import { newId, type Transaction } from "../store/client";

/** Scoring again gives way to what someone is waiting for. */
export const RESCORE_PRIORITY = -1;

interface Options {
  priority?: number;
  /** Reads the files and scores every document again, whatever was stored. */
  afresh?: boolean;
  /** False where a scored one stands, which this replaces only once it has succeeded. */
  current?: boolean;
}

/** A scoring and its job share one id. */
export async function queueScoring(
  tx: Transaction,
  submissionId: string,
  versionId: string,
  { priority, afresh, current }: Options = {},
): Promise<string> {
  const id = newId();
  const { submission } = await tx.scoring.create({
    data: { id, submissionId, versionId, current },
    select: { submission: { select: { ownerId: true } } },
  });
  // An owner did not ask for a rescoring, so it must not use their turn.
  const account = priority === RESCORE_PRIORITY ? "rescoring" : (submission.ownerId ?? undefined);
  await enqueue(tx, id, "score", { id, afresh }, { account, priority, scoringId: id });
  return id;
}

/**
 * Scores a submission against a version once more, unless that is under way. The caller holds the
 * benchmark's lock.
 */
export async function queueAgain(
  tx: Transaction,
  submissionId: string,
  versionId: string,
  options: Options = {},
): Promise<void> {
  const where = { submissionId, versionId };
  if (await tx.scoring.count({ where: { ...where, status: { in: ["queued", "scoring"] } } }))
    return;
  await tx.scoring.deleteMany({ where: { ...where, status: "failed" } });
  const current = !(await tx.scoring.count({ where }));
  await queueScoring(tx, submissionId, versionId, { ...options, current });
}
