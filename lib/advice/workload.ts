import { policyOf } from "../accounts/policy";
import { average, sum } from "../stats/sample";
import type { Slice } from "../leaderboard/scores/catalog";
import type { ChoiceQuery } from "./query";
import { strataOf } from "../leaderboard/scores/runs";
import type { Standings } from "../leaderboard/rankings/standings";

// A medium document has 11 to 50 pages, and a long one more.
const USUAL_PAGES: Record<string, number> = { "length:medium": 25, "length:long": 100 };
const SHORT_PAGES = 3;

/**
 * What one page of the buyer's holds. A mix gives each domain's share of the pages, and within a
 * domain the documents are as the benchmark has them. What it cannot tell is assumed.
 */
export function workloadOf(
  { benchmark, catalog, current }: Standings,
  slice: Slice,
  query: ChoiceQuery,
) {
  const documents = slice.positions.map((position) => catalog.documents[position]!);
  const counted = documents.flatMap(({ pages }) => pages || []);
  const usual = counted.length ? average(counted) : SHORT_PAGES;
  const assumedFor = (tags: string[]) =>
    query.pagesPerDocument ?? tags.map((tag) => USUAL_PAGES[tag]).find(Boolean) ?? usual;
  const assumed = documents.filter(({ pages }) => !pages).map(({ tags }) => assumedFor(tags));
  const pages = documents.map((document) => document.pages || assumedFor(document.tags));
  const weights = strataOf(pages, slice).flatMap(({ items, weight }) => {
    const total = sum(items);
    return items.map(() => weight / total);
  });
  const expected =
    policyOf(benchmark).showsDetail && pages.length ? current[0]?.figures.expected : undefined;
  return {
    /** For each document of the slice, how many like it there are in a page. */
    weights,
    documentsPerPage: pages.length ? sum(weights) : 1 / assumedFor(slice.tags),
    valuesPerPage: expected
      ? sum(slice.positions.map((position, at) => weights[at]! * expected[position]!))
      : query.valuesPerPage,
    assumesPages: !counted.length,
    /** The documents of unknown length, where others tell theirs. */
    uncounted: counted.length ? assumed.length : 0,
    /** The mean length of those that tell none. */
    assumedPages: assumed.length ? average(assumed) : assumedFor(slice.tags),
    assumesValues: !expected,
  };
}

export type Workload = ReturnType<typeof workloadOf>;
