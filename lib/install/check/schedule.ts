import { z } from "zod";
import { requireAdmin } from "../../accounts/access";
import { audit } from "../../accounts/audit";
import type { Viewer } from "../../accounts/viewer";
import { RESCORE_PRIORITY } from "../../benchmarks/queue-scoring";
import { PUBLIC_BOARDS, type PublicBoard } from "../../benchmarks/published/boards";
import { lockBoard } from "../../benchmarks/versions";
import { flag, readInput } from "../../input";
import { enqueue, hasEnded, startNow } from "../../jobs/queue";
import { db } from "../../store/client";
import { readNote, writeNote } from "../../store/notes";
import { installJobId } from "../install-job";

export const LOOK_FOR_DUE_MS = 10 * 60_000;
const DAY_MS = 24 * 3_600_000;
const IS_ON = "daily check";

export const checkJobId = (slug: string) => `check-${slug}`;

export const isCheckOn = async () => !!(await readNote(IS_ON));

/** The commit that a board's bundled table was made from, if that is in the source of its outputs. */
export function bundledCommit({ outputs, table, reported }: PublicBoard): string | undefined {
  const [repository, commit] = reported.source.split(" at ");
  return !table && outputs === `github:${repository}` ? commit : undefined;
}

/** The official boards that have something to compare with a source. */
export async function checkedBoards() {
  const benchmarks = await db().benchmark.findMany({
    where: { slug: { in: PUBLIC_BOARDS.map(({ slug }) => slug) }, ownerId: null, hidden: false },
    select: { id: true, slug: true, name: true, _count: { select: { versions: true } } },
  });
  return PUBLIC_BOARDS.flatMap((board) => {
    const found = benchmarks.find(({ slug }) => slug === board.slug);
    const isInstalled = !!board.source && !!found?._count.versions;
    return found && (board.table || isInstalled || bundledCommit(board))
      ? { ...found, board, isInstalled }
      : [];
  });
}

async function queueChecks(asked: boolean): Promise<void> {
  for (const { id: benchmarkId, slug } of await checkedBoards()) {
    const id = checkJobId(slug);
    await db().$transaction(async (tx) => {
      // Every machine looks for what is due, and only one may queue it.
      await lockBoard(tx, benchmarkId);
      const last = await tx.job.findUnique({ where: { id } });
      const install = await tx.job.findUnique({ where: { id: installJobId(slug) } });
      const isDue = asked || !last || Date.now() - Number(last.createdAt) >= DAY_MS;
      if (!isDue || !hasEnded(last) || !hasEnded(install)) return;
      await tx.job.deleteMany({ where: { id } });
      await enqueue(tx, id, "check", { slug, asked }, { priority: RESCORE_PRIORITY });
    });
    startNow(id);
  }
}

/** A chore of every worker. Unless an admin has turned the check on, it asks no other host anything. */
export async function queueDueChecks(): Promise<void> {
  if (await isCheckOn()) await queueChecks(false);
}

export async function checkNow(viewer: Viewer): Promise<void> {
  requireAdmin(viewer);
  await queueChecks(true);
}

export async function setDailyCheck(viewer: Viewer, input: unknown): Promise<void> {
  requireAdmin(viewer);
  const { on } = readInput(z.object({ on: flag }), input);
  await db().$transaction(async (tx) => {
    if (on) await writeNote(IS_ON, "on", tx);
    else await tx.setting.deleteMany({ where: { key: IS_ON } });
    await audit(viewer, `turn the daily check ${on ? "on" : "off"}`, "the official sources", tx);
  });
  await queueDueChecks();
}
