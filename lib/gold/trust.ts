// How likely each answer to an open question is. It starts from the systems' votes, and learns from
// the answers so far which systems tend to be right. A verdict's odds never rest on it.
import { sum } from "../stats/sample";
import type { Outcome } from "./question";

const SWEEPS = 5;

/** By run: the log of the factor by which its backing raises an answer's odds, beyond its vote. */
export type Trust = Map<string, number>;

/** Stands for the backer of a value that no system gives. */
const NO_RUN = "";

type Backed = Pick<Outcome, "odds" | "backers">;

export interface Example {
  runs: string[];
  outcomes: Backed[];
  outcome?: number;
}

const backersOf = ({ backers }: Backed, runs: string[]) =>
  backers.length ? backers.map((run) => runs[run]!) : [NO_RUN];

export function chancesOf(outcomes: Backed[], runs: string[], trust: Trust): number[] {
  const odds = outcomes.map((outcome) => {
    const lift = sum(backersOf(outcome, runs).map((id) => trust.get(id) ?? 0));
    return outcome.odds * Math.exp(lift);
  });
  const total = sum(odds);
  return odds.map((each) => each / total);
}

/** A multinomial logit with a standard normal prior, fitted one run at a time by Newton's method. */
export function trustFrom(examples: Example[]): Trust {
  const answered = examples.filter(({ outcomes, outcome = -1 }) => outcomes[outcome]?.odds);
  const cases = answered.map(({ runs, outcomes, outcome }) => ({
    outcome: outcome!,
    odds: outcomes.map(({ odds }) => odds),
    backers: outcomes.map((each) => backersOf(each, runs)),
  }));
  const ids = [...new Set(cases.flatMap(({ backers }) => backers.flat()))];
  const backing = ids.map((id) =>
    cases.map(({ backers }) => backers.flatMap((each, at) => (each.includes(id) ? at : []))),
  );

  const lifts = ids.map(() => 0);
  for (let sweep = 0; sweep < SWEEPS; sweep++)
    backing.forEach((backed, run) => {
      let slope = -lifts[run]!;
      let curve = 1;
      cases.forEach(({ odds, outcome }, at) => {
        const chance = sum(backed[at]!.map((each) => odds[each]!)) / sum(odds);
        slope += Number(backed[at]!.includes(outcome)) - chance;
        curve += chance * (1 - chance);
      });
      // A full step can overshoot where the chances are near 0 or 1.
      const step = Math.max(-1, Math.min(1, slope / curve));
      lifts[run]! += step;
      for (const [at, { odds }] of cases.entries())
        for (const each of backed[at]!) odds[each]! *= Math.exp(step);
    });
  return new Map(ids.map((id, run) => [id, lifts[run]!]));
}
