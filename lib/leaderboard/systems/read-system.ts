import { z } from "zod";
import {
  can,
  findSystem,
  notFound,
  visibleBenchmarks,
  visibleSubmissions,
} from "../../accounts/access";
import { limitRate } from "../../accounts/rate-limits";
import { isVerifiedName } from "../../accounts/teams/name";
import type { Viewer } from "../../accounts/viewer";
import { officialFirst } from "../../benchmarks/published/boards";
import { db } from "../../store/client";
import type { Benchmark, System } from "../../store/generated/client";
import type { Entry } from "../rankings/entries";
import type { OrderBy } from "../rankings/order";
import { pagingSchema } from "../scores/query";
import type { Ranking } from "../rankings/ranking";
import { loadMean } from "../scores/load-mean";
import { loadRuns, type Run } from "../scores/runs";
import { getStandings, type Standings } from "../rankings/standings";
import { unsettledOn, type Unsettled } from "../rankings/unsettled";

const MAX_BOARDS = 30;

export const systemQuerySchema = pagingSchema(25).extend({
  board: z.string().optional().describe("A benchmark's slug. By default, the system's first."),
});

/** Where a system stands in one ranking. */
export interface Place {
  standings: Standings;
  ranking: Ranking;
  entry: Entry;
  run: Run | undefined;
  figure: OrderBy;
  /** The other systems of that ranking, best first. */
  rivals: Entry[];
  /** For a run that is not on the board, the rank that it would take. */
  rank: number | null;
  isOnBoard: boolean;
  /** While this is set, it has no rank. */
  unsettled: Unsettled | undefined;
}

async function newestRun(viewer: Viewer, systemId: string, { version }: Standings) {
  if (!version) return undefined;
  const submissions = await db().submission.findMany({
    where: {
      ...visibleSubmissions(viewer),
      systemId,
      scorings: { some: { versionId: version.id, current: true, status: "scored" } },
    },
    include: { profile: true },
    orderBy: { createdAt: "desc" },
    take: 1,
  });
  const [run] = await loadRuns(submissions, version);
  return run && loadMean(viewer, run, version);
}

/** Its entry on a board, or else the newest run that the viewer may see. */
async function placeOn(
  viewer: Viewer,
  system: System,
  benchmark: Benchmark,
): Promise<Place | undefined> {
  const standings = await getStandings(benchmark);
  const ranking = standings.ranking(standings.catalog.slice([]));
  const isOwn = ({ systemSlug }: Entry) => systemSlug === system.slug;
  const ranked = [...ranking.entries, ...ranking.unranked].find(isOwn);
  const apart = ranked ? undefined : ranking.apart.find(isOwn);
  const listed = ranked ?? apart;
  const run = listed ? ranking.runOf(listed) : await newestRun(viewer, system.id, standings);
  if (!listed && !run) return undefined;
  const unsettled = await unsettledOn(standings, ranking.slice);
  const rank = listed ? (apart?.publishedRank ?? listed.rank) : ranking.placeOf(run!).rank;
  return {
    standings,
    ranking,
    entry: listed ? ranking.withCertainty([listed])[0]! : ranking.entryOf(run!),
    run,
    figure: apart ? "passRate" : ranking.rankBy,
    rivals: (apart ? ranking.apart : ranking.entries).filter((entry) => !isOwn(entry)),
    rank: unsettled ? null : rank,
    unsettled,
    isOnBoard: !!listed,
  };
}

/**
 * A system's profile, in which what it leaves open is filled from a run that the viewer may see.
 */
async function profileOf(viewer: Viewer, system: System) {
  const run = await db().submission.findFirst({
    where: { ...visibleSubmissions(viewer), systemId: system.id },
    orderBy: [{ onBoard: "desc" }, { createdAt: "desc" }],
  });
  const organisation = system.organisation || (run?.organisation ?? "");
  return {
    ...system,
    kind: system.kind || (run?.category ?? ""),
    organisation,
    organisationVerified: isVerifiedName(organisation, system),
    link: system.link || (run?.link ?? ""),
  };
}

/**
 * A system on the boards that the viewer may see, official ones first, with one of them in view.
 */
export async function readSystem(viewer: Viewer, slug: string, board?: string) {
  const system = await findSystem(viewer, slug);
  await limitRate("costly requests", viewer);
  const own = { systemId: system.id };
  const byName = await db().benchmark.findMany({
    where: {
      AND: [
        visibleBenchmarks(viewer),
        {
          OR: [
            { reported: { some: own } },
            { submissions: { some: { ...own, ...visibleSubmissions(viewer) } } },
          ],
        },
      ],
    },
    orderBy: { name: "asc" },
  });
  const benchmarks = officialFirst(byName);
  const inView = benchmarks.find((each) => each.slug === board) ?? benchmarks[0];
  if (!inView) throw notFound("system");

  const shown = benchmarks.filter((each, at) => at < MAX_BOARDS || each === inView);
  const boards = await Promise.all(
    shown.map(async (benchmark) => ({
      benchmark,
      place: await placeOn(viewer, system, benchmark),
    })),
  );
  return {
    system: await profileOf(viewer, system),
    isOwner: can.editSystem(viewer, system),
    /** `place` is missing while none of its runs there is scored. */
    boards,
    ...boards.find(({ benchmark }) => benchmark === inView)!,
  };
}

export type SystemView = Awaited<ReturnType<typeof readSystem>>;
