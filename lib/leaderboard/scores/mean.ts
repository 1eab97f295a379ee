import type { Run, Scores } from "./runs";

/** The runs behind a row: its repeats, or itself alone. */
export const repeatsOf = <T extends { repeats?: T[] }>(run: T): T[] => run.repeats ?? [run];

/** The ids of the runs behind a system's row, among a board's rows. */
export function idsBehindRow(rows: Run[], systemId: string): string[] {
  const row = rows.find(({ submission }) => submission.systemId === systemId);
  return row ? repeatsOf(row).map(({ submission }) => submission.id) : [];
}

/** All that a run's or a mean's figures depend on, for the key of a cache. */
export const scoringsOf = (run: Scores) =>
  repeatsOf(run)
    .map(({ scoringId, estimate }) => (estimate ? `${scoringId} ${estimate.revision}` : scoringId))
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
