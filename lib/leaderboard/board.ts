import { findBenchmark, visibleBenchmarks } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { db } from "../store/client";
import { bestWithin } from "./advice";
import type { Entry } from "./entries";
import { describeFilter } from "./filter";
import { METRICS, type Metric } from "./metrics";
import type { BoardQuery } from "./query";
import { getStandings, type Standings } from "./standings";

export function sortDirection({ sort, dir }: Pick<BoardQuery, "sort" | "dir">): "asc" | "desc" {
  return (
    dir ??
    (sort === "system" || (METRICS as Record<string, Metric>)[sort]?.lowerIsBetter ? "asc" : "desc")
  );
}

/** Unknowns go last in either direction. */
function sorted(entries: Entry[], query: BoardQuery): Entry[] {
  const { sort } = query;
  const sign = sortDirection(query) === "asc" ? 1 : -1;
  if (sort === "valueF1" && sign < 0) return entries;
  return [...entries].sort((first, second) => {
    if (sort === "system") return sign * first.system.localeCompare(second.system, "en");
    const a = first[sort];
    const b = second[sort];
    return a === null || b === null ? Number(a === null) - Number(b === null) : sign * (a - b);
  });
}

export async function readBoard(viewer: Viewer, slug: string, query: BoardQuery) {
  const benchmark = await findBenchmark(viewer, slug);
  const standings = await getStandings(benchmark, query.version);
  const slice = standings.catalog.slice(query.tag, query.mix);
  if (!standings.hasRanked(slice)) await limitRate("costly requests", viewer);
  const ranking = standings.ranking(slice);
  const sought = query.q.trim().toLowerCase();
  const inCategory = ranking.entries.filter(
    ({ category }) => !query.category || category === query.category,
  );
  const matching = inCategory.filter(({ system, organisation }) =>
    `${system} ${organisation}`.toLowerCase().includes(sought),
  );
  return {
    benchmark,
    standings,
    ranking,
    slice,
    /** Best first, whatever the table's order. */
    matching,
    /** What narrows the entries to those matching, in words. Empty if nothing does. */
    filter: describeFilter(query),
    shown: ranking.withCertainty(
      sorted(matching, query).slice(query.offset, query.offset + query.limit),
    ),
    categories: [...new Set(ranking.entries.map(({ category }) => category))]
      .filter(Boolean)
      .sort(),
    advice: bestWithin(inCategory, query),
  };
}

export type Board = Awaited<ReturnType<typeof readBoard>>;

export async function listBenchmarks(viewer: Viewer): Promise<Standings[]> {
  const benchmarks = await db().benchmark.findMany({
    where: visibleBenchmarks(viewer),
    orderBy: [{ createdAt: "asc" }, { slug: "desc" }],
  });
  return Promise.all(benchmarks.map((benchmark) => getStandings(benchmark)));
}
