import pMap from "p-map";
import { groupsOf } from "../../mistakes/faults";
import type { Habit, RunMistakes } from "../../mistakes/habits";
import { unlessTooMany } from "../comparisons/stored-answers";
import type { Standings } from "../rankings/standings";
import type { Slice } from "../scores/catalog";
import type { Run } from "../scores/runs";
import { mistakesOf } from "./tallies";

/** Each system's cells must be gone through, so only the best are. */
const SYSTEMS_COMPARED = 8;
/** With two, "most systems" would say too much. */
const FEWEST_SYSTEMS = 3;

export interface SystemMistakes extends RunMistakes {
  run: Run;
  system: string;
}

/** The kinds and habits of a board's best systems, each by its best run that is scored here. */
export async function mistakesAcross(standings: Standings, slice: Slice) {
  const ranking = standings.ranking(slice);
  const runs = ranking.entries.flatMap((entry) => ranking.runOf(entry) ?? []);
  const best = groupsOf(runs, ({ submission }) => submission.systemId).map(([first]) => first!);
  const read = async (run: Run): Promise<SystemMistakes[]> => {
    const mistakes = await unlessTooMany(mistakesOf(standings, run, slice.positions));
    return mistakes ? [{ ...mistakes, run, system: run.submission.system }] : [];
  };
  const systems = await pMap(best.slice(0, SYSTEMS_COMPARED), read, { concurrency: 1 });
  return { systems: systems.flat(), ranked: best.length };
}

export const isSameHabit = (a: Habit, b: Habit) => a.kind === b.kind && a.way === b.way;

/** How many of the systems have a habit, if most do. */
export function sharedByMost(habit: Habit, systems: RunMistakes[]): number | undefined {
  if (habit.kind === "no-answer" || systems.length < FEWEST_SYSTEMS) return undefined;
  const sharing = systems.filter(({ habits }) => habits.some((each) => isSameHabit(each, habit)));
  return 2 * sharing.length > systems.length ? sharing.length : undefined;
}
