import { findBenchmark, listedBenchmarks } from "../../accounts/access";
import { limitRate } from "../../accounts/rate-limits";
import type { Viewer } from "../../accounts/viewer";
import { comparable } from "../../stats/ranks";
import type { Range } from "../../stats/sample";
import { db } from "../../store/client";
import { confidenceFigure, confidenceOfEntries, type ConfidenceByEntry } from "./confidence";
import { isOfKind, type Entry } from "./entries";
import { CONFIDENCE_METRICS, isConfidenceName, METRICS, type Metric } from "../scores/figures";
import { unsettledOn } from "./estimate";
import type { OrderBy } from "./order";
import type { BoardQuery } from "./query";
import { getStandings, type Standings } from "./standings";

export interface Sorting {
  by: NonNullable<BoardQuery["sort"]>;
  dir: "asc" | "desc";
}

function sortingOf({ sort, dir }: BoardQuery, figure: OrderBy): Sorting {
  const by = sort ?? figure;
  const metrics: Record<string, Metric> = { ...METRICS, ...CONFIDENCE_METRICS };
  const lowFirst = by === "system" || metrics[by]?.lowerIsBetter;
  return { by, dir: dir ?? (lowFirst ? "asc" : "desc") };
}

/** Unknowns go last in either direction, and equals keep the order of the ranking. */
function sorted(entries: Entry[], { by, dir }: Sorting, confidence: ConfidenceByEntry): Entry[] {
  const sign = dir === "asc" ? 1 : -1;
  return entries.toSorted((first, second) => {
    if (by === "system") return sign * first.system.localeCompare(second.system, "en");
    const valueOf = (entry: Entry) =>
      isConfidenceName(by) ? confidenceFigure(confidence, entry, by) : entry[by];
    const a = valueOf(first);
    const b = valueOf(second);
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (comparable(a) - comparable(b));
  });
}

export async function readBoard(viewer: Viewer, slug: string, query: BoardQuery) {
  const benchmark = await findBenchmark(viewer, slug);
  const scored = await getStandings(benchmark, query);
  const standings = scored.tableFor(query);
  const slice = standings.catalog.slice(query.tag, query.mix);
  if (!standings.hasRanked(slice)) await limitRate("costly requests", viewer);
  const ranking = standings.ranking(slice);
  const { figure, entries: ranked } = ranking;
  const listed = query.unranked ? [...ranked, ...ranking.unranked].sort(ranking.order) : ranked;
  const sought = query.q.trim().toLowerCase();
  const isSought = ({ system, organisation }: Entry) =>
    `${system} ${organisation}`.toLowerCase().includes(sought);
  const matching = listed.filter((entry) => isOfKind(entry, query)).filter(isSought);
  const sorting = sortingOf(query, figure);
  // Scores are pooled only for a view that shows them, so that other views keep their speed.
  const showsConfidence = [sorting.by, ...query.columns].some(isConfidenceName);
  const confidence = await confidenceOfEntries(benchmark, ranking, showsConfidence ? matching : []);
  return {
    query,
    confidence,
    benchmark,
    standings,
    ranking,
    slice,
    /** How many the slice has: as listed, or else as its table states. Zero if neither is known. */
    documents: slice.positions.length || (ranked[0]?.documents ?? 0),
    /** What the entries in view are ranked by. */
    figure,
    /** The board's runs and version, also while its authors' table is in view. */
    scored,
    /** The figures in view follow their authors' own rules. */
    showsPaper: !!standings.table?.rules,
    /** Best first, before any filter. */
    ranked,
    /** Best first, whatever the table's order. */
    matching,
    sorting,
    unsettled: await unsettledOn(standings, slice),
    shown: await ranking.withCertaintyInTurns(
      sorted(matching, sorting, confidence).slice(query.offset, query.offset + query.limit),
    ),
  };
}

export type Board = Awaited<ReturnType<typeof readBoard>>;

/** An entry as it may be given out: while the winner is in doubt, with a range in place of a rank. */
export function asGiven({ unsettled, figure }: Board, entry: Entry): Entry & { possible?: Range } {
  if (!unsettled) return entry;
  const possible = figure === "valueF1" ? unsettled.ranges.get(entry.id) : undefined;
  return {
    ...entry,
    rank: null,
    rankRange: null,
    ...(possible ? { possible } : { interval: null }),
  };
}

export async function listBenchmarks(viewer: Viewer): Promise<Standings[]> {
  const benchmarks = await db().benchmark.findMany({
    where: listedBenchmarks(viewer),
    orderBy: [{ createdAt: "asc" }, { slug: "desc" }],
  });
  return Promise.all(benchmarks.map((benchmark) => getStandings(benchmark)));
}
