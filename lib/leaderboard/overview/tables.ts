import { publicBoard } from "../../benchmarks/published/boards";
import { plural } from "../../display";
import type { Benchmark } from "../../store/generated/client";
import { dateOf, type BoardDate } from "../rankings/dates";
import type { OrderBy } from "../rankings/order";
import type { Ranking } from "../rankings/ranking";
import { getStandings, type Standings } from "../rankings/standings";

/** One ranking of a board. Its authors' table and the runs scored here may be two. */
export interface Table {
  key: string;
  slug: string;
  /** Which of the two it is, as the board's address says it. */
  which?: "paper" | "scored";
  name: string;
  publisher: string;
  figure: OrderBy;
  /** How many entries it ranks. */
  size: number;
  documents: number | null;
  date: BoardDate | undefined;
  standings: Standings;
  ranking: Ranking;
}

function tableOf(standings: Standings, which?: Table["which"]): Table {
  const { slug, name } = standings.benchmark;
  const board = publicBoard(slug);
  const ranking = standings.overall;
  const shortName = !board || board.hint ? name : board.shortName;
  const stated = ranking.entries[0]?.documents ?? board?.documents ?? null;
  const documents = ranking.slice.positions.length || stated;
  const scoredName = `${shortName} (${plural(documents ?? 0, "document")}, scored here)`;
  return {
    key: which === "scored" ? `${slug}.scored` : slug,
    slug,
    which,
    name: which === "scored" ? scoredName : shortName,
    publisher: board?.publisher ?? "this site",
    figure: ranking.figure,
    size: ranking.entries.length,
    documents,
    date: dateOf(standings),
    standings,
    ranking,
  };
}

/** A board's rankings that have entries, its authors' first. */
export async function tablesOf(benchmark: Benchmark): Promise<Table[]> {
  const scored = await getStandings(benchmark);
  const tables = scored.apart
    ? [tableOf(scored.apart, "paper"), tableOf(scored, "scored")]
    : [tableOf(scored)];
  return tables.filter(({ size }) => size > 0);
}
