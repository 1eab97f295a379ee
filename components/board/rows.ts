// A ranking as the few values that its table shows, since they are sent to the browser too.
import { withQuery, type Changes } from "@/components/ui/url";
import type { CitedRow } from "@/lib/citations/types";
import { inPoints, percent, plural } from "@/lib/display";
import { heatMapOf } from "@/lib/leaderboard/rankings/breakdowns";
import type { columnsOf } from "@/lib/leaderboard/rankings/columns";
import { confidenceFigure, type ConfidenceByEntry } from "@/lib/leaderboard/rankings/confidence";
import { partialNote, type Entry, type Standing } from "@/lib/leaderboard/rankings/entries";
import { KINDS, type Kind } from "@/lib/leaderboard/rankings/kinds";
import {
  CONFIDENCE_METRICS,
  METRICS,
  type ConfidenceName,
  type MetricName,
} from "@/lib/leaderboard/scores/figures";
import type { OrderBy } from "@/lib/leaderboard/rankings/order";
import type { Range } from "@/lib/stats/sample";
import type { BoardProps } from "./props";
import { sliceHref } from "./slice-bar";

/** A score to shade, a figure with a note below it, or why there is none. */
export type Cell = number | { text?: string; note?: string };

export interface Row {
  id: string;
  system: string;
  slug: string;
  kind: Kind;
  organisation?: string;
  organisationVerified?: true;
  about: string;
  rank: number | null;
  ranks?: Range;
  /** Only where it differs between rows. */
  standing?: Standing;
  sawAnswers?: true;
  /** Its run's page. */
  href?: string;
  score: number;
  lowerBound?: true;
  interval?: Range;
  /** That it is partial, or what its authors report. */
  note?: string;
  cells: Cell[];
}

export interface Column {
  label: string;
  help?: string;
  sort?: MetricName | ConfidenceName;
  href?: string;
  onPhone?: boolean;
}

/** A board's entry, or a citation's. */
type RowEntry = CitedRow["entry"];

function costNote({ costSpread, costReported, costCoverage }: RowEntry): string | undefined {
  if (costReported) return "as reported";
  if (costSpread) return "from a total";
  return costCoverage && costCoverage < 1 ? `on ${Math.floor(100 * costCoverage)}%` : undefined;
}

function metricCell(entry: RowEntry, name: MetricName): Cell {
  const value = entry[name];
  if (value === 0 && (name === "wordF1" || name === "pageF1")) return { note: "none given" };
  if (value === null)
    return {
      note: name === "costPerPage" ? "no price" : entry.submissionId ? "none" : "not reported",
    };
  const note = name === "costPerPage" && costNote(entry);
  return { text: METRICS[name].format(value), ...(note && { note }) };
}

function confidenceCell(measured: ConfidenceByEntry, entry: Entry, name: ConfidenceName): Cell {
  const value = confidenceFigure(measured, entry, name);
  if (value === null) return { note: entry.submissionId ? "none" : "not reported" };
  const isPublished = !!entry.submissionId && !measured.get(entry);
  return {
    text: CONFIDENCE_METRICS[name].format(value),
    ...(isPublished && { note: "as reported" }),
  };
}

function aboutOf({ kind, category, standing, reasoning, attempts }: RowEntry): string {
  return [
    kind === "other" ? standing !== "baseline" && category : KINDS[kind].label,
    reasoning &&
      reasoning !== "off" &&
      (reasoning === "on" ? "reasoning" : `${reasoning} reasoning`),
    attempts !== null && plural(attempts, "attempt"),
  ]
    .filter(Boolean)
    .join(" · ");
}

const rounded = (fraction: number) => Number(fraction.toFixed(6));

export const metricColumn = (name: MetricName, onPhone = false): Column => ({
  label: METRICS[name].label.replace(" per 1,000 ", "\u00a0/\u00a01k "),
  help: METRICS[name].help,
  sort: name,
  onPhone: onPhone || name === "costPerPage",
});

function groupCell(cell: CitedRow["groups"][number]): Cell {
  if (!cell) return { note: "not reported" };
  return cell.attempted === 0 ? { note: "skipped" } : Number(inPoints(cell.score));
}

interface View {
  figure: OrderBy;
  metrics: MetricName[];
  showsPaper: boolean;
  showsStanding: boolean;
  /** Opens a run's page on the same slice. */
  runQuery: Changes;
}

export function rowOf(entry: RowEntry, groups: CitedRow["groups"], view: View): Row {
  const { id, system, systemSlug, kind, rankRange, interval, submissionId } = entry;
  const reported = submissionId && entry.reported?.[view.figure];
  const caveat = partialNote(entry) ?? (reported && `reported ${percent(reported)}`);
  const note = [entry.repeats && `mean of ${entry.repeats} runs`, caveat]
    .filter(Boolean)
    .join(", ");
  return {
    id,
    system,
    slug: systemSlug,
    kind,
    about: aboutOf(entry),
    rank: view.showsPaper ? entry.publishedRank : entry.rank,
    score: rounded(entry[view.figure] ?? 0),
    cells: [...groups.map(groupCell), ...view.metrics.map((name) => metricCell(entry, name))],
    ...(rankRange && rankRange[0] !== rankRange[1] && { ranks: rankRange }),
    ...((view.showsStanding || entry.standing === "verified") && { standing: entry.standing }),
    ...(entry.organisation && { organisation: entry.organisation }),
    ...(entry.organisationVerified && { organisationVerified: true }),
    ...(entry.sawAnswers && { sawAnswers: true }),
    ...(submissionId && { href: withQuery(`/submissions/${submissionId}`, view.runQuery) }),
    ...(!entry.exact && { lowerBound: true }),
    ...(interval && { interval: interval.map(rounded) as Range }),
    ...(note && { note }),
  };
}

export function rowsOf(
  props: BoardProps,
  chosen: ReturnType<typeof columnsOf>,
): { columns: Column[]; rows: Row[] } {
  const { board, query } = props;
  const { shown, figure, slice } = board;
  const groups = chosen.axes
    .filter((each) => each.chosen)
    .map(({ axis }) => heatMapOf(board, axis));
  const metrics = chosen.metrics.filter((each) => each.chosen).map(({ name }) => name);
  const confidence = chosen.confidence.filter((each) => each.chosen).map(({ name }) => name);
  const chosenByHand = query.columns.length > 0;
  const columns = [
    ...groups.flatMap(({ columns }) =>
      columns.map(({ tag, label }) => ({
        label,
        href: sliceHref(props, tag),
        onPhone: chosenByHand,
      })),
    ),
    ...metrics.map((name) => metricColumn(name, chosenByHand)),
    ...confidence.map((name) => ({
      label: CONFIDENCE_METRICS[name].label,
      help: CONFIDENCE_METRICS[name].help,
      sort: name,
      onPhone: true,
    })),
  ];
  const view = {
    figure,
    metrics,
    showsPaper: board.showsPaper,
    showsStanding: new Set(board.ranked.map(({ standing }) => standing)).size > 1,
    runQuery: { tag: slice.tags, version: query.version, untimed: query.untimed || null },
  };
  const rows = shown.map((entry) => {
    const scores = groups.flatMap(({ columns, rows }) => {
      const cells = rows.find((row) => row.entry === entry)?.cells;
      return columns.map((_, at) => cells?.[at] ?? null);
    });
    const row = rowOf(entry, scores, view);
    const figures = confidence.map((name) => confidenceCell(board.confidence, entry, name));
    return { ...row, cells: [...row.cells, ...figures] };
  });
  return { columns, rows };
}
