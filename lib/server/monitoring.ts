import { requireAdmin } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { singleton } from "../runtime/singleton";
import { db } from "../store/client";

const requests = singleton("requests", () => ({
  byStatus: {} as Record<string, number>,
  totalMs: 0,
}));

export function countRequest(status: number, milliseconds: number): void {
  const group = `${Math.floor(status / 100)}xx`;
  requests.byStatus[group] = (requests.byStatus[group] ?? 0) + 1;
  requests.totalMs += milliseconds;
}

/**
 * The queue and the store, which all processes share, and the requests and memory of the one that
 * answers.
 */
export async function readMetrics(viewer: Viewer) {
  requireAdmin(viewer);
  const [jobs, oldest, users, submissions, [size]] = await Promise.all([
    db().job.groupBy({ by: ["kind", "status"], _count: true }),
    db().job.findFirst({
      where: { status: { in: ["queued", "running"] } },
      orderBy: { createdAt: "asc" },
    }),
    db().user.count({ where: { team: null } }),
    db().submission.count(),
    db().$queryRaw<{ bytes: bigint }[]>`SELECT pg_database_size(current_database()) AS bytes`,
  ]);
  return {
    jobs: jobs.map(({ kind, status, _count }) => ({ kind, status, count: _count })),
    oldestOpenJobSeconds: oldest ? (Date.now() - oldest.createdAt.getTime()) / 1000 : 0,
    users,
    submissions,
    databaseBytes: Number(size!.bytes),
    process: {
      pid: process.pid,
      uptimeSeconds: process.uptime(),
      residentBytes: process.memoryUsage.rss(),
      requests: requests.byStatus,
      requestSeconds: requests.totalMs / 1000,
    },
  };
}
