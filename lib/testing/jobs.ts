import { awaitJob } from "../jobs/queue";
import { db } from "../store/client";
import type { Prisma } from "../store/generated/client";

/** Waits for every job, and for those that they start. */
export async function finishJobs(): Promise<void> {
  const where: Prisma.JobWhereInput = { status: { in: ["queued", "running"] } };
  for (let job; (job = await db().job.findFirst({ where }));) await awaitJob(job.id);
}
