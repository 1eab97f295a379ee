// Which columns a ranking can have: a metric, or a group with one column for each value of an axis.
import { policyOf } from "../../accounts/policy";
import type { Board } from "../rankings/board";
import { confidenceWithData } from "../rankings/confidence";
import { isRare, METRIC_NAMES, type MetricName } from "../scores/figures";

const MAX_IN_A_DEFAULT_GROUP = 8;
const MIN_IN_A_DEFAULT_COLUMN = 3;
// A column that holds nearly all the documents only repeats the score.
const MAX_SHARE = 0.9;

/** A figure that nobody has, or that is zero for everyone, tells nothing. */
export const metricsWithData = ({ ranked }: Board): MetricName[] =>
  METRIC_NAMES.filter((name) => ranked.some((entry) => entry[name]));

/** The axes on which most of the leading entries have figures, each with its values. */
function axesWithData({ standings: { catalog, benchmark }, ranking, slice, ranked }: Board) {
  if (slice.mix.length || (!policyOf(benchmark).showsDetail && slice.tags.length)) return [];
  const leaders = ranked.slice(0, 10);
  return catalog.axes.flatMap((axis) => {
    const values = catalog.parts(slice, axis);
    if (values.length < 2) return [];
    const part = values[0]!.slice;
    const having = leaders.filter(
      (entry) => ranking.byDocument(entry) || ranking.within(entry, part),
    );
    return 2 * having.length > leaders.length ? { axis, values } : [];
  });
}

/**
 * The query's `columns` holds metrics' names, and `by:AXIS` for groups. Without it, the usual ones
 * are chosen.
 */
export function columnsOf(board: Board) {
  const wanted = board.query.columns;
  const metrics = metricsWithData(board).filter((name) => name !== board.figure);
  const axes = axesWithData(board);
  const group = axes.find(
    ({ values }) =>
      values.length <= MAX_IN_A_DEFAULT_GROUP &&
      values.every(
        ({ documents }) =>
          documents === null ||
          (documents >= MIN_IN_A_DEFAULT_COLUMN &&
            documents <= MAX_SHARE * board.slice.positions.length),
      ),
  );
  const third = metrics.includes("wordF1")
    ? "wordF1"
    : board.figure === "passRate"
      ? "validRate"
      : "perfectRate";
  const usual = [
    group ? `by:${group.axis}` : "latencySeconds",
    board.ranking.thenBy,
    "valueF1",
    ...metrics.filter(isRare),
    third,
    "costPerPage",
  ];
  const chosen = new Set([...(wanted.length ? wanted : usual), board.sorting.by]);
  return {
    metrics: metrics.map((name) => ({ name, chosen: chosen.has(name) })),
    confidence: confidenceWithData(board.benchmark, board.ranking, board.ranked).map((name) => ({
      name,
      chosen: chosen.has(name),
    })),
    axes: axes.map(({ axis }) => ({ axis, chosen: chosen.has(`by:${axis}`) })),
  };
}

export type ColumnChoices = ReturnType<typeof columnsOf>;
