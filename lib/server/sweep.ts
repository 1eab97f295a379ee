import { readdir, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { oldestSessionStart } from "../accounts/sessions";
import { sweepChanges } from "../changes/tidy";
import { db } from "../store/client";
import { discardUpload } from "../submissions/receive";

export const SWEEP_MS = 10 * 60_000;
const HOUR = 3_600_000;
const ago = (hours: number) => new Date(Date.now() - hours * HOUR);

/** Scratch folders that a killed process left behind. */
export async function sweepScratch(): Promise<void> {
  for (const name of (await readdir(tmpdir())).filter((each) =>
    /^extractbench-scratch-/.test(each),
  )) {
    const path = join(tmpdir(), name);
    const stats = await stat(path).catch(() => undefined);
    if (stats && stats.mtime < ago(24))
      await rm(path, { recursive: true, force: true }).catch(() => undefined);
  }
}

/** Removes uploads that were never submitted, and whatever else has outlived its use. */
export async function sweep(): Promise<void> {
  const abandoned = await db().upload.findMany({
    where: { submission: null, createdAt: { lt: ago(2) } },
    select: { id: true },
  });
  for (const { id } of abandoned) await discardUpload(id);
  await db().ticket.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  await db().session.deleteMany({ where: { createdAt: { lt: oldestSessionStart() } } });
  // The quota looks back no further than this.
  await db().attempt.updateMany({
    where: { networkHash: { not: null }, createdAt: { lt: ago(24) } },
    data: { networkHash: null },
  });
  await db().rateLimit.deleteMany({ where: { expire: { lt: new Date() } } });
  await db().job.deleteMany({
    where: { status: { in: ["done", "failed"] }, createdAt: { lt: ago(7 * 24) } },
  });
  await db().runOrder.deleteMany({ where: { secrets: null, runs: { none: {} } } });
  await sweepChanges();
  await sweepScratch();
}
