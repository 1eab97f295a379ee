import { can, findBenchmark, notFound, requireAccount, requireAdmin } from "../accounts/access";
import { policyOf } from "../accounts/policy";
import type { Viewer } from "../accounts/viewer";
import { UserError } from "../errors";
import { switchSetting } from "../runtime/settings";
import { db } from "../store/client";
import type { Benchmark, Prisma } from "../store/generated/client";

export const runsAreOn = () => switchSetting("EXTRACTBENCH_RUNS", true);

/** Why the viewer may not send a benchmark's documents out, if they may not. */
export function whyNotRun(viewer: Viewer, benchmark: Benchmark): string | undefined {
  if (!runsAreOn()) return "Running systems is turned off on this site.";
  if (viewer.account?.maker) return "A team's token cannot run a system. Use a token of your own.";
  if (can.sendOut(viewer, benchmark)) return undefined;
  return "Only this benchmark's maintainers can send its documents to a provider.";
}

export async function findRunnable(viewer: Viewer, slug: string): Promise<Benchmark> {
  requireAccount(viewer);
  const benchmark = await findBenchmark(viewer, slug);
  const reason = whyNotRun(viewer, benchmark);
  if (reason) throw new UserError("forbidden", reason);
  return benchmark;
}

/** The public boards that have documents to send. */
export function installedBoards(viewer: Viewer): Promise<Benchmark[]> {
  requireAdmin(viewer);
  const documents = { some: { until: null, fileKey: { not: null } } };
  return db().benchmark.findMany({
    where: { visibility: "public", documents },
    orderBy: { name: "asc" },
  });
}

/** Where strangers compete, each has their own runs. Colleagues share theirs. */
export function runsOf(viewer: Viewer, benchmark: Benchmark): Prisma.PaidRunWhereInput {
  const isShared = !policyOf(benchmark).isContest && can.sendOut(viewer, benchmark);
  return { benchmarkId: benchmark.id, ...(!isShared && { byId: requireAccount(viewer).id }) };
}

/** A run that is the viewer's to watch and to stop. */
export async function lookUpRun(viewer: Viewer, id: string) {
  if (!viewer.account || !/^[\da-f]{24}$/.test(id)) return null;
  const benchmark = await db().benchmark.findFirst({ where: { paidRuns: { some: { id } } } });
  if (!benchmark || !can.see(viewer, benchmark)) return null;
  const where = { id, ...runsOf(viewer, benchmark) };
  const run = await db().paidRun.findFirst({ where, omit: { receipt: true } });
  return run && { ...run, benchmark };
}

export async function findRun(viewer: Viewer, id: string) {
  const run = await lookUpRun(viewer, id);
  if (!run) throw notFound("run");
  return run;
}
