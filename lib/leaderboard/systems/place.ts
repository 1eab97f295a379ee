import { visibleSubmissions } from "../../accounts/access";
import type { Viewer } from "../../accounts/viewer";
import { db } from "../../store/client";
import type { Benchmark, System } from "../../store/generated/client";
import type { Entry } from "../rankings/entries";
import { type Unsettled, unsettledOn } from "../rankings/estimate";
import type { OrderBy } from "../rankings/order";
import type { Ranking } from "../rankings/ranking";
import { getStandings, type Standings, type TableChoice } from "../rankings/standings";
import { loadMean } from "../scores/load-mean";
import { loadRuns, type Run } from "../scores/runs";

/** Where a system stands in one ranking. */
export interface Place {
  standings: Standings;
  /** Which it is, where a board's authors have a table of their own. */
  table: TableChoice["table"];
  /** The board opens on this table. */
  isOpening: boolean;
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

/** Its entry in a table, or else the newest run that the viewer may see. */
async function placeIn(
  viewer: Viewer,
  system: System,
  standings: Standings,
  scored: Standings,
): Promise<Place | undefined> {
  const ranking = standings.overall;
  const isOwn = ({ systemSlug }: Entry) => systemSlug === system.slug;
  const listed = [...ranking.entries, ...ranking.unranked].find(isOwn);
  const run = listed ? ranking.runOf(listed) : await newestRun(viewer, system.id, standings);
  if (!listed && !run) return undefined;
  const unsettled = await unsettledOn(standings, ranking.slice);
  const rank = listed ? listed.rank : ranking.placeOf(run!).rank;
  return {
    standings,
    table: scored.apart && (standings === scored ? "scored" : "paper"),
    isOpening: standings === scored.opening,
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

/** Its place in each of a board's tables that has it. */
export async function placesOn(viewer: Viewer, system: System, benchmark: Benchmark) {
  const scored = await getStandings(benchmark);
  const tables = scored.apart ? [scored, scored.apart] : [scored];
  const places = await Promise.all(tables.map((table) => placeIn(viewer, system, table, scored)));
  return places.filter((place) => place !== undefined);
}
