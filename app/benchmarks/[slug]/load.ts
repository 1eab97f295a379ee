import { metadataOf, type PageContext } from "@/app/_lib/page";
import { findBenchmark } from "@/lib/accounts/access";
import { keptView } from "@/components/benchmark/kept-view";
import { listOf, readInput } from "@/lib/input";
import { readBoard } from "@/lib/leaderboard/rankings/board";
import { pagingSchema } from "@/lib/leaderboard/scores/query";
import { boardQuerySchema } from "@/lib/leaderboard/rankings/query";

const ROWS = 80;
const querySchema = boardQuerySchema.extend(pagingSchema(ROWS).shape);
const idsSchema = listOf(",");

/** A board as its page's URL asks for it. */
export async function loadBoard(
  { viewer, params, query: search }: PageContext,
  path = `/benchmarks/${params.slug}`,
) {
  const query = readInput(querySchema, search);
  const board = await readBoard(viewer, params.slug, query);
  // The browser keeps the ticked rows in the address itself, so links leave them out.
  const { ids, ...rest } = search;
  // Links name the table in view, so that choosing a slice never changes it.
  rest.table = board.scored.apart && (board.standings === board.scored ? "scored" : "paper");
  const view = { ...keptView(rest), tag: board.slice.tags };
  return {
    props: { board, query, here: { path, query: rest } },
    header: { viewer, benchmark: board.benchmark, version: board.scored.version, view },
    ticked: readInput(idsSchema, ids),
  };
}

export const benchmarkMetadata = (prefix: string) =>
  metadataOf(async ({ viewer, params }) => {
    const { slug, name, description, visibility } = await findBenchmark(viewer, params.slug);
    return {
      title: prefix + name,
      description,
      picture: `/benchmarks/${slug}/preview.png`,
      isPrivate: visibility !== "public",
    };
  });
