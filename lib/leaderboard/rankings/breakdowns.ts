import { count } from "../../display";
import { summarize } from "../../scoring";
import { average } from "../../stats/sample";
import type { Board } from "./board";
import { hasAttempted } from "../scores/attempted";
import type { Entry } from "./entries";
import { repeatsOf } from "../scores/mean";
import { meanSummary } from "../scores/mean-figures";
import { resultsOf, type Run, type Scores, scoresOf } from "../scores/runs";

/** The shown entries against each value of an axis, by the figure that they are ranked by. */
export function heatMapOf({ standings, ranking, slice, shown, figure }: Board, axis: string) {
  const all = standings.catalog.parts(slice, axis).map((column) => {
    const cells = shown.map((entry) => {
      const figures = ranking.within(entry, column.slice);
      const score = figures?.[figure] ?? null;
      return score === null
        ? null
        : { score, attempted: figures!.attempted, exact: figures!.exact };
    });
    return { column, cells };
  });
  // What nobody attempted is not a result.
  const filled = all.filter(({ cells }) => cells.some((cell) => cell && cell.attempted !== 0));
  const rows = shown.map((entry, at) => ({ entry, cells: filled.map(({ cells }) => cells[at]!) }));
  return {
    columns: filled.map(({ column }) => column),
    rows: rows.filter(({ cells }) => cells.some(Boolean)),
  };
}

const COLLAPSES = {
  breadth: { measure: "schemaKeys", metric: "valueF1", edges: [0, 10, 25, 50, 100, 250] },
  length: { measure: "longestList", metric: "completeness", edges: [0, 10, 50, 250, 1000, 10_000] },
} as const;

/** Value F1 by the schema's breadth, or completeness by the length of the longest list. */
export function collapseOf(
  { standings, ranking, slice }: Board,
  entries: Entry[],
  kind: keyof typeof COLLAPSES,
) {
  const { measure, metric, edges } = COLLAPSES[kind];
  const bins = edges
    .map((above, at) => {
      const upTo = edges[at + 1] ?? Infinity;
      const sizeOf = (position: number) => standings.catalog.documents[position]![measure];
      const label =
        upTo === Infinity ? `over ${count(above)}` : `${count(above + 1)}–${count(upTo)}`;
      return {
        label,
        positions: slice.positions.filter(
          (position) => sizeOf(position) > above && sizeOf(position) <= upTo,
        ),
      };
    })
    .filter(({ positions }) => positions.length);
  const valueIn = (run: Run, positions: number[]) =>
    meanSummary(repeatsOf(run).map((each) => summarize(resultsOf(each, positions))))[metric];
  const series = entries.flatMap((entry) => {
    const run = ranking.runOf(entry);
    return run
      ? { system: entry.system, values: bins.map((bin) => valueIn(run, bin.positions)) }
      : [];
  });
  return {
    bins: bins.map(({ label, positions }) => ({ label, documents: positions.length })),
    series,
  };
}

/** The scores by document of a board's ranked entries, whoever scored them. */
function rankedScores({ standings, slice }: Pick<Board, "standings" | "slice">): Scores[] {
  const ranking = standings.ranking(slice);
  return ranking.entries.flatMap((entry) => ranking.byDocument(entry) ?? []);
}

/**
 * The slice's documents with the mean and the best value F1 of the runs that attempted
 * each, hardest first.
 */
export function documentDifficulty(
  { standings, slice }: Pick<Board, "standings" | "slice">,
  runs = rankedScores({ standings, slice }),
) {
  const rows = slice.positions.map((position) => {
    const scores = runs
      .filter((run) => hasAttempted(run, position))
      .flatMap((run) => scoresOf(run, { positions: [position] }));
    const mean = scores.length ? average(scores) : null;
    return {
      document: standings.catalog.documents[position]!,
      mean,
      best: scores.length ? Math.max(...scores) : null,
    };
  });
  return rows.sort((a, b) => (a.mean ?? 2) - (b.mean ?? 2));
}
