import { followRuns } from "../changes/job";
import { awaitJob } from "../jobs/queue";
import { db } from "../store/client";
import type { Prisma } from "../store/generated/client";

/** Waits for every job, and for those that they start. */
export async function finishJobs(): Promise<void> {
  const where: Prisma.JobWhereInput = { status: { in: ["queued", "running"] } };
  for (;;) {
    // A job asks for a comparison as it ends, so the one is looked for before the other.
    const job = await db().job.findFirst({ where });
    if (job) await awaitJob(job.id);
    else if (await db().benchmark.count({ where: { needsComparing: true } })) await followRuns();
    else if (!(await db().job.count({ where }))) return;
  }
}
