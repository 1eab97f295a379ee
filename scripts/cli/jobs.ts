import { awaitJob } from "../../lib/jobs/queue";
import { log } from "../../lib/runtime/log";
import { withServices } from "../../lib/server/services";
import { startWorker } from "../../lib/server/worker";
import { setting } from "../../lib/runtime/settings";
import { db } from "../../lib/store/client";
import type { Job, Prisma } from "../../lib/store/generated/client";
import { printError, progress } from "./command";

/** Shows each step's name once, and then its progress. */
export function stepPrinter(): (step: string) => (done: number, total: number) => void {
  const printers = new Map<string, ReturnType<typeof progress>>();
  return (step) => {
    if (!printers.has(step)) {
      printError(`${step}…`);
      printers.set(step, progress(" "));
    }
    return printers.get(step)!;
  };
}

export function followJob(id: string): Promise<Job | null> {
  const step = stepPrinter();
  return awaitJob(id, { onProgress: (job) => job.total && step(job.step)(job.done, job.total) });
}

export const unfinishedScorings = (where: Prisma.ScoringWhereInput) =>
  db().scoring.findMany({
    where: { ...where, status: { in: ["queued", "scoring"] } },
    select: { id: true },
  });

/** Waits for the scorings of a version, and helps with them. */
export async function awaitScorings(version: Prisma.VersionWhereInput): Promise<void> {
  const waiting = await unfinishedScorings({ version });
  const report = progress("Submissions scored:");
  for (const [at, { id }] of waiting.entries()) {
    await awaitJob(id);
    report(at + 1, waiting.length);
  }
}

/** Opens the site's services, and works on the jobs that `use` waits for. */
export function withWorker<T>(use: () => Promise<T>): Promise<T> {
  // The command says how each job went, in its own words.
  if (!setting("EXTRACTBENCH_LOG")) log.level = "error";
  return withServices(() => {
    const stopWorker = startWorker({ polls: false });
    return use().finally(stopWorker);
  });
}
