import { can, ownedSubmissions } from "../../accounts/access";
import type { Viewer } from "../../accounts/viewer";
import { db } from "../../store/client";
import { loadRuns, summaryOf } from "../scores/runs";
import { getStandings } from "../rankings/standings";

/**
 * The viewer's runs and their teams', or one team's alone. `benchmark` is null where that has since
 * been closed to the owner.
 */
export async function ownSubmissions(
  viewer: Viewer,
  { offset, limit }: { offset: number; limit: number },
  teamId?: string,
) {
  const where = { AND: [ownedSubmissions(viewer), { ownerId: teamId }] };
  const [total, rows] = await Promise.all([
    db().submission.count({ where }),
    db().submission.findMany({
      where,
      include: {
        benchmark: true,
        owner: { select: { team: { select: { id: true, name: true } } } },
        scorings: {
          where: { current: true, version: { status: "live" } },
          select: { status: true },
        },
      },
      orderBy: [{ createdAt: "desc" }, { id: "asc" }],
      skip: offset,
      take: limit,
    }),
  ]);
  const submissions = rows.map(({ benchmark, owner, scorings, ...row }) => ({
    id: row.id,
    system: row.system,
    label: row.label,
    commit: row.commit,
    team: owner!.team,
    benchmark: can.see(viewer, benchmark) ? benchmark.slug : null,
    status: scorings[0]?.status ?? "queued",
    visibility: row.visibility,
    submittedAt: row.createdAt.toISOString(),
  }));
  return { total, submissions };
}

/** The same for a page, with each run's figures and its benchmark's name. */
export async function ownRuns(...query: Parameters<typeof ownSubmissions>) {
  const { total, submissions } = await ownSubmissions(...query);
  const id = { in: submissions.filter(({ benchmark }) => benchmark).map((each) => each.id) };
  const benchmarks = await db().benchmark.findMany({
    where: { submissions: { some: { id } } },
    include: { submissions: { where: { id }, include: { profile: true } } },
  });
  const summaries = new Map<string, ReturnType<typeof summaryOf>>();
  for (const { submissions: here, ...benchmark } of benchmarks) {
    const { version, catalog } = await getStandings(benchmark);
    for (const run of await loadRuns(here, version!))
      summaries.set(run.submission.id, summaryOf(benchmark, run, catalog.slice([])));
  }
  const runs = submissions.map((each) => {
    const benchmark = benchmarks.find(({ slug }) => slug === each.benchmark);
    return {
      ...each,
      benchmarkName: benchmark?.name,
      isBenchmarkOpen: benchmark?.visibility === "public",
      summary: summaries.get(each.id),
    };
  });
  return { total, runs };
}
