import type { Board } from "../leaderboard/rankings/board";
import { heatMapOf } from "../leaderboard/rankings/breakdowns";
import { chartAxesOf, chartOf } from "../leaderboard/rankings/chart";
import { columnsOf } from "../leaderboard/rankings/columns";
import type { Entry } from "../leaderboard/rankings/entries";
import type { BoardQuery } from "../leaderboard/rankings/query";
import type { Run } from "../leaderboard/scores/runs";
import { summarize } from "../scoring";
import type { FrozenEntry, FrozenRanking, FrozenRow } from "../store/cited";

const MAX_GROUPS = 30;

const KEPT = [
  ...(Object.keys(summarize([])) as (keyof FrozenEntry)[]),
  ...(["id", "submissionId", "system", "systemSlug", "label", "commit", "organisation"] as const),
  ...(["category", "kind", "reasoning", "standing", "source", "reported", "submittedAt"] as const),
  ...(["rank", "publishedRank", "rankRange", "interval"] as const),
  ...(["costSpread", "costReported", "sawAnswers", "attempts", "organisationVerified"] as const),
];

const freezeEntry = (entry: Entry) =>
  Object.fromEntries(KEPT.map((name) => [name, entry[name]])) as unknown as FrozenEntry;

function groupsOf(board: Board, axes: string[]) {
  const columns = axes.flatMap((axis) => {
    const { columns, rows } = heatMapOf(board, axis);
    return columns.map(({ label }, at) => ({
      label,
      cells: new Map(rows.map(({ entry, cells }) => [entry, cells[at]])),
    }));
  });
  return columns.slice(0, MAX_GROUPS);
}

function scoringOf({ benchmark, ranking }: Board, entry: Entry): FrozenRow["scoring"] {
  const run = ranking.runOf(entry);
  if (!run || benchmark.hidden) return null;
  const frozen = ({ scoringId, submission: { totalCost, pagePrice } }: Run) => ({
    id: scoringId,
    totalCost,
    pagePrice,
  });
  return { ...frozen(run), ...(run.repeats && { repeats: run.repeats.map(frozen) }) };
}

function versionOf({ standings: { version }, showsPaper }: Board): FrozenRanking["version"] {
  if (!version || showsPaper) return null;
  const { id, number, signature, rulebook, scorer, judge, timeLimitSeconds } = version;
  return { id, number, signature, rulebook, scorer, judge, timeLimitSeconds };
}

/** A board's view as it is stored: the ranking, and apart from it each run's row. */
export function freeze(board: Board, query: BoardQuery) {
  const { benchmark, standings, ranking, slice, shown, figure, showsPaper } = board;
  const columns = columnsOf(board, query.columns);
  const axes = columns.axes.filter(({ chosen }) => chosen).map(({ axis }) => axis);
  const groups = groupsOf(board, axes);
  const chart = chartAxesOf(board, query);
  const charted = chart ? chartOf(board.ranked, board.matching, chart).points : [];
  const points = new Map(charted.map((point) => [point.systemSlug, point]));
  const onlyCharted = board.ranked.filter(
    (entry) => points.get(entry.systemSlug)?.onFrontier && !shown.includes(entry),
  );

  const runs: { place: number; submissionId: string; row: FrozenRow }[] = [];
  // Intervals are filled in on demand, so without this they would depend on who had looked before.
  const places = ranking.withCertainty([...shown, ...onlyCharted]).map((entry, place) => {
    const row: FrozenRow = {
      entry: { ...freezeEntry(entry), ...(entry.repeats && { repeats: entry.repeats }) },
      groups: groups.map(({ cells }) => {
        const cell = cells.get(entry);
        return cell ? { score: cell.score, attempted: cell.attempted } : null;
      }),
      onChart: points.has(entry.systemSlug),
      onFrontier: !!points.get(entry.systemSlug)?.onFrontier,
      scoring: scoringOf(board, entry),
    };
    const { submissionId } = entry;
    if (submissionId) runs.push({ place, submissionId, row });
    return {
      rank: showsPaper ? entry.publishedRank : entry.rank,
      score: entry[figure] ?? 0,
      listed: place < shown.length,
      ...(!submissionId && { row }),
    };
  });

  const frozen: FrozenRanking = {
    benchmarkName: benchmark.name,
    hidden: benchmark.hidden,
    version: versionOf(board),
    tags: slice.tags,
    mix: slice.mix,
    slice: standings.catalog.describe(slice),
    documents: showsPaper ? 0 : slice.positions.length,
    untimed: standings.timeLimit === "lifted",
    paper: showsPaper,
    unranked: shown.some((entry) => ranking.unranked.includes(entry)),
    filter: { q: query.q.trim(), category: query.category, kind: query.kind },
    total: board.matching.length,
    figure,
    groups: groups.map(({ label }) => label),
    metrics: columns.metrics.filter(({ chosen }) => chosen).map(({ name }) => name),
    chart: chart ?? null,
    places,
  };
  return { frozen, runs };
}
