// A board's view as plain data. Its page, its exports and its citation are all drawn from this, and
// a citation is one that has been stored.
import { policyOf } from "../../accounts/policy";
import { summarize } from "../../scoring";
import type { Range } from "../../stats/sample";
import type { FrozenEntry, FrozenPlace, FrozenRanking, FrozenRow } from "../../store/cited";
import type { Benchmark } from "../../store/generated/client";
import { asGiven, type Board, type Sorting } from "../rankings/board";
import { heatMapOf } from "../rankings/breakdowns";
import { confidenceFigure } from "../rankings/confidence";
import { dateOf } from "../rankings/dates";
import type { Entry, Standing } from "../rankings/entries";
import type { Kind } from "../rankings/kinds";
import { METRICS, type ConfidenceName, type MetricName } from "../scores/figures";
import type { Run } from "../scores/runs";
import { chartAxesOf, placeOnChart, type ChartAxes } from "./chart";
import { columnsOf, type ColumnChoices } from "./columns";

const MAX_GROUPS = 30;
const MAX_UNPLACED = 200;

export interface SnapshotRow extends FrozenRow {
  entry: FrozenEntry & { kind: Kind; standing: Standing; possible?: Range };
}

export interface SnapshotPlace extends FrozenPlace {
  /** A cited run that has since been withdrawn, hidden or deleted has none. */
  row?: SnapshotRow;
}

export interface Snapshot extends FrozenRanking {
  /** As it is now. */
  benchmark: Benchmark;
  filter: { q: string; category: string; kind?: Kind; open?: true };
  metrics: MetricName[];
  confidence: ConfidenceName[];
  sorting: Sorting | null;
  chart: ChartAxes | null;
  places: SnapshotPlace[];
  /** How many questions about drafted ground truth are open, if they can change the winner. */
  openQuestions?: number;
}

const KEPT = [
  ...(Object.keys(summarize([])) as (keyof FrozenEntry)[]),
  ...(["id", "submissionId", "system", "systemSlug", "label", "commit", "organisation"] as const),
  ...(["category", "kind", "reasoning", "standing", "source", "reported", "submittedAt"] as const),
  ...(["rank", "publishedRank", "rankRange", "interval", "repeats", "repeatRange"] as const),
  ...(["costSpread", "costReported", "sawAnswers", "attempts", "organisationVerified"] as const),
  ...(["uncited", "possible", "tuned", "note", "openWeights"] as const),
];

const keptOf = (entry: SnapshotRow["entry"]) =>
  Object.fromEntries(
    KEPT.map((name) => [name, entry[name]]).filter(([, value]) => value !== undefined),
  ) as SnapshotRow["entry"];

const chosenOf = <T extends { chosen: boolean }>(choices: T[]) =>
  choices.filter(({ chosen }) => chosen);

function groupsOf(board: Board, choices: ColumnChoices) {
  return chosenOf(choices.axes).flatMap(({ axis }) => {
    const { columns, rows } = heatMapOf(board, axis);
    return columns.map(({ label, tag, documents }, at) => ({
      label,
      tag,
      documents,
      cells: new Map(rows.map(({ entry, cells }) => [entry, cells[at]])),
    }));
  });
}

function scoringOf({ benchmark, ranking }: Board, entry: Entry): FrozenRow["scoring"] {
  const run = ranking.runOf(entry);
  if (!run || !policyOf(benchmark).showsDetail) return null;
  const frozen = ({ scoringId, submission: { totalCost, pagePrice } }: Run) => ({
    id: scoringId,
    totalCost,
    pagePrice,
  });
  return { ...frozen(run), ...(run.repeats && { repeats: run.repeats.map(frozen) }) };
}

function versionOf({ standings: { version } }: Board): FrozenRanking["version"] {
  if (!version) return null;
  const { id, number, signature, rulebook, scorer, judge, timeLimitSeconds } = version;
  return { id, number, signature, rulebook, scorer, judge, timeLimitSeconds };
}

function leftOutOf({ standings, ranking }: Board): FrozenRanking["leftOut"] {
  const present = new Set(
    [...ranking.entries, ...ranking.unranked].map(({ systemSlug }) => systemSlug),
  );
  const unreported = standings.reported.filter(
    ({ profile, selfReported }) => !selfReported && !present.has(profile.slug),
  );
  const leftOut: FrozenRanking["leftOut"] = { unreported: unreported.length };
  for (const entry of ranking.unranked) {
    const reason = ranking.whyUnranked(entry)!;
    leftOut[reason] = (leftOut[reason] ?? 0) + 1;
  }
  return leftOut;
}

const WORKED_OUT =
  "Slices, intervals and any figure that its table lacks are worked out here from its published scores for each document.";

function tableNotesOf({ standings, ranking, ranked }: Board): string[] {
  const isWorkedOut = ranked.some((entry) => !entry.submissionId && ranking.byDocument(entry));
  const { figure, thenBy } = ranking;
  const hasEquals = new Set(ranked.map((entry) => entry[figure])).size < ranked.length;
  const equals = `Equals in perfect documents are ordered by ${METRICS[thenBy].label.toLowerCase()}, and then by price.`;
  return [
    ...(standings.table?.notes ?? []),
    ...(isWorkedOut ? [WORKED_OUT] : []),
    ...(figure === "perfectRate" && hasEquals ? [equals] : []),
  ];
}

/** The entries that the chart draws or names, and that are on another page of the table. */
function onlyCharted({ matching, shown }: Board, axes: ChartAxes | undefined): Entry[] {
  if (!axes) return [];
  const { points, unplaced } = placeOnChart(matching, axes);
  const needed = new Set([...points, ...unplaced.slice(0, MAX_UNPLACED)].map(({ entry }) => entry));
  for (const entry of shown) needed.delete(entry);
  return matching.filter((entry) => needed.has(entry));
}

export function snapshotOf(board: Board, choices = columnsOf(board)): Snapshot {
  const { benchmark, standings, slice, shown, figure, showsPaper, sorting, query } = board;
  const allGroups = groupsOf(board, choices);
  const groups = allGroups.slice(0, MAX_GROUPS);
  const confidence = chosenOf(choices.confidence).map(({ name }) => name);
  const chart = chartAxesOf(board);

  const rowOf = (entry: Entry): SnapshotRow => ({
    entry: keptOf(asGiven(board, entry)),
    groups: groups.map(({ cells }) => {
      const cell = cells.get(entry);
      return cell ? { score: cell.score, attempted: cell.attempted } : null;
    }),
    confidence: confidence.map((name) => {
      const value = confidenceFigure(board.confidence, entry, name);
      return value === null ? null : { value, isReported: !board.confidence.get(entry) };
    }),
    scoring: scoringOf(board, entry),
  });
  const places = [...shown, ...onlyCharted(board, chart)].map((entry, at) => {
    const listed = at < shown.length;
    const row = rowOf(entry);
    // These are filled in on demand, so they would depend on who had looked before.
    if (!listed) Object.assign(row.entry, { interval: null, rankRange: null });
    return {
      rank: row.entry.rank,
      score: entry[figure],
      listed,
      row,
    };
  });

  return {
    benchmark,
    benchmarkName: benchmark.name,
    hidden: benchmark.hidden,
    version: versionOf(board),
    tags: slice.tags,
    mix: slice.mix,
    slice: standings.catalog.describe(slice),
    documents: board.documents,
    untimed: standings.timeLimit === "lifted",
    paper: showsPaper,
    date: dateOf(standings)?.text,
    measure: standings.table?.rules?.measure,
    tableNotes: tableNotesOf(board),
    unranked: !!query.unranked,
    filter: {
      q: query.q.trim(),
      category: query.category,
      kind: query.kind,
      open: query.open || undefined,
    },
    total: board.matching.length,
    figure,
    groups: groups.map(({ label, tag, documents }) => ({ label, tag, documents })),
    metrics: chosenOf(choices.metrics).map(({ name }) => name),
    confidence,
    sorting: sorting.by === figure && sorting.dir === "desc" ? null : sorting,
    leftOut: { ...leftOutOf(board), groups: allGroups.length - groups.length },
    chart: chart ?? null,
    places,
    openQuestions: board.unsettled?.open,
  };
}
