import { summarize } from "../scoring";
import type { Board } from "./board";
import type { TagInfo } from "./catalog";
import { reportedEntries, type Entry } from "./entries";
import { resultsOf } from "./runs";

export interface HeatMap {
  columns: TagInfo[];
  rows: {
    system: string;
    submissionId: string | null;
    cells: ({ valueF1: number; attempted: number | null; exact: boolean } | null)[];
  }[];
}

/** The shown entries against each value of an axis. */
export function heatMapOf({ standings, ranking, slice, shown }: Board, axis: string): HeatMap {
  const columns = standings.catalog
    .values(axis, slice.tags)
    .filter(({ documents }) => documents !== 0);
  const parts = columns.map(({ tag }) => standings.catalog.narrow(slice, tag));
  const reported = parts.map((part) => reportedEntries(standings.reported, part));
  const rows = shown.map((entry) => {
    const run = ranking.runOf(entry);
    const cells = parts.map((part, at) => {
      const figures = run
        ? ranking.within(run, part)
        : reported[at]!.find(({ system }) => system === entry.system);
      return figures && figures.valueF1 !== null
        ? { valueF1: figures.valueF1, attempted: figures.attempted, exact: figures.exact }
        : null;
    });
    return { system: entry.system, submissionId: entry.submissionId, cells };
  });
  return { columns, rows: rows.filter(({ cells }) => cells.some(Boolean)) };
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
        upTo === Infinity
          ? `over ${above.toLocaleString("en-US")}`
          : `${(above + 1).toLocaleString("en-US")}–${upTo.toLocaleString("en-US")}`;
      return {
        label,
        positions: slice.positions.filter(
          (position) => sizeOf(position) > above && sizeOf(position) <= upTo,
        ),
      };
    })
    .filter(({ positions }) => positions.length);
  const series = entries.flatMap((entry) => {
    const run = ranking.runOf(entry);
    return run
      ? {
          system: entry.system,
          values: bins.map(({ positions }) => summarize(resultsOf(run, positions))[metric]),
        }
      : [];
  });
  return {
    bins: bins.map(({ label, positions }) => ({ label, documents: positions.length })),
    series,
  };
}

/**
 * The slice's documents with the mean and the best value F1 of the ranked systems that attempted
 * each, hardest first.
 */
export function documentDifficulty({ standings, slice }: Pick<Board, "standings" | "slice">) {
  const rows = slice.positions.map((position) => {
    const scores = standings.current
      .flatMap((run) => resultsOf(run, [position]))
      .filter(({ status }) => status !== "missing")
      .map(({ valueF1 }) => valueF1);
    const mean = scores.length
      ? scores.reduce((sum, score) => sum + score, 0) / scores.length
      : null;
    return {
      document: standings.catalog.documents[position]!,
      mean,
      best: scores.length ? Math.max(...scores) : null,
    };
  });
  return rows.sort((a, b) => (a.mean ?? 2) - (b.mean ?? 2));
}
