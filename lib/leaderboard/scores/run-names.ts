import { day, minute } from "../../display";
import type { Submission } from "../../store/generated/client";

const SHORT_COMMIT = 10;

interface Named {
  id: string;
  system: string;
  label: string;
  commit?: string;
  /** Null for reported figures. */
  submittedAt: Date | string | null;
  repeats?: number | null;
}

const second = (date: Date) => `${minute(date)}:${date.toISOString().slice(17, 19)}`;

const datedBy =
  (format: (date: Date) => string) =>
  ({ label, submittedAt }: Named) =>
    [label, submittedAt ? format(new Date(submittedAt)) : "reported"].filter(Boolean).join(", ");

/** From the shortest to the most exact. */
const TELLERS = [
  ({ label }: Named) => label,
  ({ commit = "" }: Named) => commit.slice(0, SHORT_COMMIT),
  datedBy(day),
  datedBy(minute),
  datedBy(second),
];

/** For each of one system's runs, the least that tells it from the others. */
export function tellApart(runs: Named[]): string[] {
  const ways = TELLERS.map((teller) => runs.map(teller));
  const isAlone = (texts: string[], text: string) =>
    text !== "" && texts.indexOf(text) === texts.lastIndexOf(text);
  return runs.map(({ id }, at) => {
    const texts = ways.find((each) => isAlone(each, each[at]!));
    // A place in the list would differ from page to page.
    return texts ? texts[at]! : `${ways.at(-1)![at]}, ${id.slice(-4)}`;
  });
}

/**
 * Each run's system, with its label, commit or date where the list holds another run of that name.
 * A mean says that it is one.
 */
export function nameRuns(runs: Named[]): string[] {
  return runs.map((run) => {
    const namesakes = runs.filter(({ system }) => system === run.system);
    const notes = [
      namesakes.length > 1 && tellApart(namesakes)[namesakes.indexOf(run)],
      run.repeats && `mean of ${run.repeats}`,
    ].filter(Boolean);
    return notes.length ? `${run.system} (${notes.join(", ")})` : run.system;
  });
}

export const namedRun = (submission: Submission): Named => ({
  ...submission,
  submittedAt: submission.createdAt,
});
