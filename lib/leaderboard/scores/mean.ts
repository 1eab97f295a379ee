import type { Summary } from "../../scoring";
import { average } from "../../stats/sample";
import type { Run } from "./runs";

/** The runs behind a row: its repeats, or itself alone. */
export const repeatsOf = (run: Run): Run[] => run.repeats ?? [run];

/** All that a run's or a mean's figures depend on, for the key of a cache. */
export const scoringsOf = (run: Run) =>
  repeatsOf(run)
    .map(({ scoringId }) => scoringId)
    .join();

export const areRepeats = ({ submission: a }: Run, { submission: b }: Run) =>
  !!a.repeatGroup && a.repeatGroup === b.repeatGroup && a.systemId === b.systemId;

/** The mean of a run's repeats among `runs`, under that run's name. Without any, the run itself. */
export function meanOf(run: Run, runs: Run[]): Run {
  const repeats = run.submission.repeatGroup ? runs.filter((each) => areRepeats(run, each)) : [];
  if (repeats.length < 2) return run;
  const submission = {
    ...run.submission,
    verified: repeats.every((each) => each.submission.verified),
    sawAnswers: repeats.some((each) => each.submission.sawAnswers),
  };
  return { ...run, submission, repeats, costSpread: repeats.some((each) => each.costSpread) };
}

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
