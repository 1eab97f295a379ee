import { listed, plural } from "../../display";
import { paretoFrontier } from "../../stats/frontier";
import type { Board } from "../rankings/board";
import { costDoubt, type Entry } from "../rankings/entries";
import type { Kind } from "../rankings/kinds";
import { COST_AXES, METRICS, isEstimate, type MetricName } from "../scores/figures";
import { metricsWithData } from "./columns";

const MAX_POINTS = 80;
const MAX_NAMED = 3;

export interface ChartAxes {
  x: MetricName;
  y: MetricName;
}

export interface ChartPoint {
  system: string;
  systemSlug: string;
  kind: Kind;
  cost: number;
  score: number;
  onFrontier: boolean;
  isEstimate?: true;
}

export interface Chart extends ChartAxes {
  /** The frontier first, from its cheapest point. */
  points: ChartPoint[];
  notes: string[];
}

type Charted = Pick<
  Entry,
  MetricName | "costCoverage" | "estimatedShare" | "system" | "systemSlug" | "kind"
>;

/** The axes that are asked for, where the board has such figures. With no cost or time, none. */
export function chartAxesOf(board: Board): ChartAxes | undefined {
  const { query } = board;
  const known = metricsWithData(board);
  const costs = COST_AXES.filter((name) => known.includes(name));
  const x = costs.includes(query.x) ? query.x : costs[0];
  const y = query.y && known.includes(query.y) ? query.y : board.figure;
  return x && { x, y };
}

function whyUnplaced(entry: Charted, { x, y }: ChartAxes): string | undefined {
  if (entry[y] === null) return `no figure for ${METRICS[y].label.toLowerCase()}`;
  if (x === "latencySeconds") return entry[x] ? undefined : "time unknown";
  if (entry[x] === null) return "cost unknown";
  if (!entry[x]) return "a stated cost of zero";
  return costDoubt(entry) && "a cost for too few documents";
}

/** The frontier and the best of the others, and apart from them those that have no place. */
export function placeOnChart<T extends Charted>(entries: T[], axes: ChartAxes) {
  const reasons = entries.map((entry) => ({ entry, reason: whyUnplaced(entry, axes) }));
  const all = reasons
    .filter(({ reason }) => !reason)
    .map(({ entry }) => ({ entry, cost: entry[axes.x]!, score: entry[axes.y]!, onFrontier: false }))
    // The table's own order must not change the chart.
    .sort((a, b) => b.score - a.score || a.entry.system.localeCompare(b.entry.system, "en"));
  const frontier = paretoFrontier(all);
  for (const point of frontier) point.onFrontier = true;
  const others = all.filter(({ onFrontier }) => !onFrontier);
  return {
    points: [...frontier, ...others.slice(0, Math.max(0, MAX_POINTS - frontier.length))],
    unplaced: reasons.filter(({ reason }) => reason),
  };
}

const someSystems = (entries: Charted[]) =>
  entries.length > MAX_NAMED
    ? plural(entries.length, "system")
    : listed(entries.map(({ system }) => system).sort());

/** `entries` are some of the `total` systems in view. Every one that is not drawn is counted. */
export function chartOf(entries: Charted[], total: number, axes: ChartAxes): Chart | null {
  const { points, unplaced } = placeOnChart(entries, axes);
  if (!points.length) return null;
  const absent = [...new Set(unplaced.map(({ reason }) => reason))].sort().map((reason) => {
    const some = unplaced.filter((each) => each.reason === reason).map(({ entry }) => entry);
    return `${someSystems(some)} (${reason})`;
  });
  const others = total - points.length - unplaced.length;
  if (others) absent.push(`${plural(others, "other system")} of the table`);
  const estimated = points.map(({ entry }) => entry).filter((entry) => isEstimate(entry, axes.x));
  const isTime = axes.x === "latencySeconds";
  return {
    ...axes,
    points: points.map(({ entry, ...point }) => ({
      system: entry.system,
      systemSlug: entry.systemSlug,
      kind: entry.kind,
      ...point,
      ...(isEstimate(entry, axes.x) && { isEstimate: true }),
    })),
    notes: [
      `The dashed line is the frontier: no system here is both ${isTime ? "faster" : "cheaper"} and better.`,
      `${isTime ? "Times" : "Costs"} are as their owners state them${estimated.length ? `, or estimated from tokens for ${someSystems(estimated)}` : ""}.`,
      ...(absent.length ? [`Not shown: ${absent.join("; ")}.`] : []),
    ],
  };
}
