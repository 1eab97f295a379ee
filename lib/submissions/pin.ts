import { z } from "zod";
import { findSubmission } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { flag, readInput } from "../input";
import { changeLocked } from "./change";

/** Makes a run the one that its system's others on the benchmark are measured against, or not. */
export async function pinRun(viewer: Viewer, id: string, input: unknown): Promise<void> {
  const found = await findSubmission(viewer, id, "edit");
  const { pinned } = readInput(z.object({ pinned: flag }), input);
  await changeLocked(found, async (tx, { benchmarkId, systemId }) => {
    if (pinned)
      await tx.submission.updateMany({ where: { benchmarkId, systemId }, data: { pinned: false } });
    await tx.submission.update({ where: { id }, data: { pinned } });
  });
}
