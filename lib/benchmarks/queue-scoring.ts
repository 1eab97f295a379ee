import { enqueue } from "../jobs/queue";
import { newId, type Transaction } from "../store/client";

/** A scoring and its job share one id. */
export async function queueScoring(
  tx: Transaction,
  submissionId: string,
  versionId: string,
  priority = 0,
): Promise<string> {
  const id = newId();
  await tx.scoring.create({ data: { id, submissionId, versionId } });
  await enqueue(tx, id, "score", { id }, priority);
  return id;
}
