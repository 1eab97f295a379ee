import type { Summary } from "../../scoring";
import { average } from "../../stats/sample";

/** Each figure's mean over the runs that have it. */
export function meanFigures<T extends object>(all: T[]): T {
  const means = (Object.keys(all[0]!) as (keyof T)[]).map((name) => {
    const known = all.map((each) => each[name]).filter((value) => typeof value === "number");
    return [name, known.length ? average(known) : null];
  });
  return Object.fromEntries(means) as T;
}

/** A mean is partial, or a lower bound, if any of its runs is. */
export function meanSummary(summaries: Summary[]): Summary {
  if (summaries.length === 1) return summaries[0]!;
  return {
    ...meanFigures(summaries),
    attempted: Math.min(...summaries.map(({ attempted }) => attempted)),
    exact: summaries.every(({ exact }) => exact),
  };
}
