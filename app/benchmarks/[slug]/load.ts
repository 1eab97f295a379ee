import { metadataOf, type PageContext } from "@/app/_lib/page";
import { findBenchmark } from "@/lib/accounts/access";
import { readInput } from "@/lib/input";
import { readBoard } from "@/lib/leaderboard/board";
import { boardQuerySchema, pagingSchema } from "@/lib/leaderboard/query";

const ROWS = 30;

/** A board as its page's URL asks for it. */
export async function loadBoard(
  { viewer, params, query: search }: PageContext,
  path = "",
  tags: string[] = [],
) {
  const query = readInput(boardQuerySchema.extend(pagingSchema(ROWS).shape), search);
  const board = await readBoard(viewer, params.slug, { ...query, tag: [...query.tag, ...tags] });
  const header = { viewer, benchmark: board.benchmark, version: board.standings.version };
  return {
    board,
    query,
    header,
    here: { path: `/benchmarks/${params.slug}${path}`, query: search },
  };
}

export const benchmarkMetadata = (prefix = "") =>
  metadataOf(async ({ viewer, params }) => {
    const { name, description } = await findBenchmark(viewer, params.slug);
    return { title: prefix + name, description };
  });
