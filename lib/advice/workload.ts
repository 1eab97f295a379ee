import { tellsConfidence } from "../accounts/hidden-answers";
import { sum } from "../stats/sample";
import type { Slice } from "../leaderboard/scores/catalog";
import type { ChoiceQuery } from "./query";
import { strataOf } from "../leaderboard/scores/runs";
import type { Standings } from "../leaderboard/rankings/standings";

/**
 * What one page of the buyer's holds. A mix gives each domain's share of the pages, and within a
 * domain the documents are as the benchmark has them. What it cannot tell is assumed.
 */
export function workloadOf(
  { benchmark, catalog, current }: Standings,
  slice: Slice,
  query: ChoiceQuery,
) {
  const pages = slice.positions.map((position) => catalog.documents[position]!.pages);
  const weights = strataOf(pages, slice).flatMap(({ items, weight }) => {
    const total = sum(items.map((each) => each || query.pagesPerDocument));
    return items.map(() => weight / total);
  });
  const expected =
    tellsConfidence(benchmark) && pages.length ? current[0]?.figures.expected : undefined;
  return {
    /** For each document of the slice, how many like it there are in a page. */
    weights,
    documentsPerPage: pages.length ? sum(weights) : 1 / query.pagesPerDocument,
    valuesPerPage: expected
      ? sum(slice.positions.map((position, at) => weights[at]! * expected[position]!))
      : query.valuesPerPage,
    assumesPages: !pages.length || pages.some((each) => !each),
    assumesValues: !expected,
  };
}

export type Workload = ReturnType<typeof workloadOf>;
