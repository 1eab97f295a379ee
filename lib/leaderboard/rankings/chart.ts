import { paretoFrontier } from "../../stats/frontier";
import type { Board } from "./board";
import { metricsWithData } from "./columns";
import { costDoubt, type Entry } from "./entries";
import type { Kind } from "./kinds";
import { COST_AXES, type MetricName } from "../scores/figures";
import type { BoardQuery } from "./query";

const MAX_POINTS = 80;

export interface ChartPoint {
  system: string;
  systemSlug: string;
  kind: Kind;
  cost: number;
  score: number;
  onFrontier: boolean;
  /** The filter leaves it out, but the frontier cannot be drawn without it. */
  filteredOut: boolean;
}

/** The axes that are asked for, where the board has such figures. With no cost or time, none. */
export function chartAxesOf(board: Board, query: Pick<BoardQuery, "x" | "y">) {
  const known = metricsWithData(board);
  const costs = COST_AXES.filter((name) => known.includes(name));
  const x = costs.includes(query.x) ? query.x : costs[0];
  const y = query.y && known.includes(query.y) ? query.y : board.figure;
  return x && { x, y };
}

/**
 * The frontier of all the entries, whatever the filter, and the best other matching ones. Entries
 * that cannot be placed are listed apart, with the reason.
 */
export function chartOf(
  entries: Entry[],
  matching: Entry[],
  { x, y }: { x: BoardQuery["x"]; y: MetricName },
) {
  const doubtOf = (entry: Entry) => {
    if (entry[y] === null) return "no such score";
    if (x === "latencySeconds") return entry[x] ? undefined : "latency unknown";
    return costDoubt(entry) ?? (entry[x] ? undefined : "no such cost");
  };
  const matches = new Set(matching);
  const all = entries
    .filter((entry) => !doubtOf(entry))
    .map((entry): ChartPoint => ({
      system: entry.system,
      systemSlug: entry.systemSlug,
      kind: entry.kind,
      cost: entry[x]!,
      score: entry[y]!,
      onFrontier: false,
      filteredOut: !matches.has(entry),
    }));
  const frontier = paretoFrontier(all);
  for (const point of frontier) point.onFrontier = true;
  const others = all
    .filter((point) => !point.onFrontier && !point.filteredOut)
    .sort((a, b) => b.score - a.score);
  const shown = others.slice(0, Math.max(0, MAX_POINTS - frontier.length));
  const points = all.some((point) => !point.filteredOut) ? [...frontier, ...shown] : [];
  const apart = matching.flatMap((entry) =>
    doubtOf(entry) ? { system: entry.system, score: entry[y], reason: doubtOf(entry)! } : [],
  );
  return { points, leftOut: others.length - shown.length, apart };
}
