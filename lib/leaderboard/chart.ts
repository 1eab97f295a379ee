import { paretoFrontier } from "../stats/frontier";
import { costDoubt, type Entry } from "./entries";
import type { BoardQuery } from "./query";

const MAX_POINTS = 50;

export interface ChartPoint {
  system: string;
  submissionId: string | null;
  cost: number;
  score: number;
  onFrontier: boolean;
}

/**
 * The frontier and the best of the rest. Entries that cannot be placed are listed apart, with the
 * reason.
 */
export function chartOf(entries: Entry[], { x, y }: Pick<BoardQuery, "x" | "y">) {
  const doubtOf = (entry: Entry) => {
    if (entry[y] === null) return "no such score";
    if (x === "latencySeconds") return entry[x] ? undefined : "latency unknown";
    return costDoubt(entry) ?? (entry[x] ? undefined : "no such cost");
  };
  const all = entries
    .filter((entry) => !doubtOf(entry))
    .map((entry): ChartPoint => ({
      system: entry.system,
      submissionId: entry.submissionId,
      cost: entry[x]!,
      score: entry[y]!,
      onFrontier: false,
    }));
  const frontier = paretoFrontier(all);
  for (const point of frontier) point.onFrontier = true;
  const points = [
    ...frontier,
    ...all.filter((point) => !point.onFrontier).sort((a, b) => b.score - a.score),
  ].slice(0, Math.max(MAX_POINTS, frontier.length));
  const apart = entries.flatMap((entry) =>
    doubtOf(entry) ? { system: entry.system, score: entry[y], reason: doubtOf(entry)! } : [],
  );
  return { points, leftOut: all.length - points.length, apart };
}
