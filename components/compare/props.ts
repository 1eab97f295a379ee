import { type RunPlace, viewQueryOf } from "@/components/mistakes/links";
import { withQuery, type Here } from "@/components/ui/url";
import { numberInLinks } from "@/lib/benchmarks/versions";
import { detailedRuns } from "@/lib/leaderboard/comparisons/documents";
import type { Comparison } from "@/lib/leaderboard/comparisons/read-comparison";
import type { Run } from "@/lib/leaderboard/scores/runs";

export interface CompareProps {
  comparison: Comparison;
  here: Here;
}

export const seriesOf = ({ names }: Comparison) => names.map((name, series) => ({ name, series }));

/** A compared run in the comparison's view, for links to its mistakes. */
export const placeOf = (comparison: Comparison, { submission }: Run): RunPlace => ({
  id: submission.id,
  query: viewQueryOf(comparison),
});

export const CELLS_PATH = "/compare/document";

/** What names the compared runs, and one document, on the page of its cells. */
export function cellsQuery(comparison: Comparison, document: string) {
  const ids = detailedRuns(comparison).map(({ run }) => run.submission.id);
  return { ids: ids.join(","), version: numberInLinks(comparison.standings.version), id: document };
}

export const cellsHref = (comparison: Comparison, document: string) =>
  withQuery(CELLS_PATH, cellsQuery(comparison, document));
