import type { Viewer } from "../accounts/viewer";
import { plural } from "../display";
import { UserError } from "../errors";
import { db } from "../store/client";
import { findRun } from "./permission";
import { submitRun } from "./submit";

/** Nothing more is sent. Answers that are on their way are paid for, so they are still kept. */
export async function cancelRun(viewer: Viewer, id: string): Promise<void> {
  await findRun(viewer, id);
  await db().paidRun.updateMany({ where: { id, state: "running" }, data: { isCancelled: true } });
}

/** Makes a submission of a run that has stopped short. */
export async function scoreAsItIs(viewer: Viewer, id: string): Promise<void> {
  const run = await findRun(viewer, id);
  const { state, done, failed, total } = run;
  if (state !== "stopped" || done === failed)
    throw new UserError("conflict", "Only a run that has stopped with answers can be scored.");
  const left = `It was stopped with ${plural(total - done, "document")} left.`;
  await submitRun(viewer, run, done < total ? left : null);
}

/** Deletes a run that has not become a submission, with its answers. */
export async function discardRun(viewer: Viewer, id: string): Promise<void> {
  await findRun(viewer, id);
  const { count } = await db().paidRun.deleteMany({
    where: { id, state: { in: ["tried", "stopped"] } },
  });
  if (!count) throw new UserError("conflict", "Only a run that has stopped can be discarded.");
}
