import { percent } from "../../lib/display";
import { METRICS } from "../../lib/leaderboard/scores/figures";
import type { RankBy, Summary } from "../../lib/scoring";
import type { Range } from "../../lib/stats/sample";
import { MAX_REPEATS } from "../../lib/submissions/repeats";
import { usageError } from "./command";

/** What the site says of a group. */
export interface Repeats {
  group: string;
  figure: RankBy;
  mean: Summary & { interval: Range | null };
  spread: number;
  runs: Summary[];
  flips: { cells: number } | null;
}

/** Before any upload, so that a mistake uses no quota. */
export function checkRepeats(paths: string[], baseline: string | undefined): void {
  if (paths.length < 2 || paths.length > MAX_REPEATS)
    throw usageError(
      `--repeats needs from 2 to ${MAX_REPEATS} files or folders, one for each run.`,
    );
  if (baseline) throw usageError("--baseline gates one run, so it cannot go with --repeats.");
}

export function describeRepeats({ group, figure, mean, spread, runs, flips }: Repeats): string {
  const scores = runs.map((run) => percent(run[figure])).join(", ");
  return [
    `These figures are the mean of the ${runs.length} repeats "${group}".`,
    `${METRICS[figure].label} by run: ${scores}. Standard deviation: ${(100 * spread).toFixed(1)} points.`,
    mean.interval &&
      `95% interval, over documents and runs: ${mean.interval.map(percent).join("–")}.`,
    flips && `Cells that flip: ${flips.cells}.`,
  ]
    .filter(Boolean)
    .join("\n");
}
