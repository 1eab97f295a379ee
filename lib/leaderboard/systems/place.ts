import { visibleSubmissions } from "../../accounts/access";
import type { Viewer } from "../../accounts/viewer";
import { db } from "../../store/client";
import type { Benchmark, System } from "../../store/generated/client";
import type { Entry } from "../rankings/entries";
import type { OrderBy } from "../rankings/order";
import type { Ranking } from "../rankings/ranking";
import { getStandings, type Standings } from "../rankings/standings";
import { unsettledOn, type Unsettled } from "../rankings/unsettled";
import { loadMean } from "../scores/load-mean";
import { loadRuns, type Run } from "../scores/runs";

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
export async function placeOn(
  viewer: Viewer,
  system: System,
  benchmark: Benchmark,
): Promise<Place | undefined> {
  const scored = await getStandings(benchmark);
  const isOwn = ({ systemSlug }: Entry) => systemSlug === system.slug;
  const entryOn = (table: Standings) => {
    const { entries, unranked } = table.ranking(table.catalog.slice([]));
    return [...entries, ...unranked].find(isOwn);
  };
  const standings = [scored.opening, scored, scored.apart ?? scored].find(entryOn) ?? scored;
  const ranking = standings.ranking(standings.catalog.slice([]));
  const listed = entryOn(standings);
  const run = listed ? ranking.runOf(listed) : await newestRun(viewer, system.id, standings);
  if (!listed && !run) return undefined;
  const unsettled = await unsettledOn(standings, ranking.slice);
  const rank = listed ? listed.rank : ranking.placeOf(run!).rank;
  return {
    standings,
    ranking,
    entry: listed ? ranking.withCertainty([listed])[0]! : ranking.entryOf(run!),
    run,
    figure: ranking.figure,
    rivals: ranking.entries.filter((entry) => !isOwn(entry)),
    rank: unsettled ? null : rank,
    unsettled,
    isOnBoard: !!listed,
  };
}
