import { setTimeout as sleep } from "node:timers/promises";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { soon } from "@/components/ui/soon";
import type { Viewer } from "@/lib/accounts/viewer";
import { markFleeting } from "@/lib/runtime/fleeting";
import { unlessTooMany } from "@/lib/leaderboard/comparisons/stored-answers";
import {
  mistakesAcross,
  sharedByMost,
  type SystemMistakes,
} from "@/lib/leaderboard/faults/across-systems";
import { mistakesOf } from "@/lib/leaderboard/faults/tallies";
import type { Standings } from "@/lib/leaderboard/rankings/standings";
import type { Slice } from "@/lib/leaderboard/scores/catalog";
import type { Run } from "@/lib/leaderboard/scores/runs";
import type { Habit } from "@/lib/mistakes/habits";
import { orElse } from "@/lib/runtime/outage-status";
import { forgiveButton } from "./forgive";
import { HabitCard, HABITS_SHOWN, SHARED_HABIT } from "./habits";
import { Kinds } from "./kinds";
import type { RunPlace } from "./links";

interface Props {
  viewer: Viewer;
  standings: Standings;
  slice: Slice;
  run: Run;
  place: RunPlace;
  /** It stands beside the kinds. */
  children: ReactNode;
}

const OTHERS_PATIENCE_MS = 500;

/** The page stands without them, so a busy site leaves them out. */
const orNothing = <T,>(work: Promise<T>) => orElse(unlessTooMany(work), null);

export const reading = (
  <p role="status" className="card h-[30rem] animate-pulse text-soft">
    Reading the cells…
  </p>
);

/** On a large board the others' cells take seconds. The work goes on, and a later view has it. */
async function leaders({ standings, slice }: Props) {
  const across = await Promise.race([
    orNothing(mistakesAcross(standings, slice)),
    sleep(OTHERS_PATIENCE_MS, null),
  ]);
  if (!across) markFleeting();
  return across?.systems ?? [];
}

function sharing(habit: Habit, systems: SystemMistakes[]) {
  const many = sharedByMost(habit, systems);
  if (!many) return null;
  return (
    <p className="text-[13px]">
      {many} of the {systems.length} leading systems do this. {SHARED_HABIT}
    </p>
  );
}

async function content(props: Props) {
  const { viewer, standings, slice, run, place, children } = props;
  const mistakes = await orNothing(mistakesOf(standings, run, slice.positions));
  if (!mistakes)
    return (
      <>
        <Notice>Its kinds of mistake cannot be worked out for this version just now.</Notice>
        {children}
      </>
    );
  if (!mistakes.faults) return null;
  const habits = mistakes.habits.slice(0, HABITS_SHOWN);
  const remedies = await Promise.all(
    habits.map((habit) => forgiveButton(viewer, standings, habit)),
  );
  const systems = habits.length ? await leaders(props) : [];
  return (
    <>
      {habits.length > 0 && (
        <section aria-labelledby="habits" className="space-y-2">
          <h2 id="habits">{habits.length > 1 ? "Its costliest habits" : "One habit stands out"}</h2>
          <ol className="grid gap-3 md:auto-cols-fr md:grid-flow-col">
            {habits.map((habit, at) => (
              <HabitCard
                key={at}
                habit={habit}
                faults={mistakes.faults}
                run={place}
                shared={sharing(habit, systems)}
              >
                {remedies[at]}
              </HabitCard>
            ))}
          </ol>
        </section>
      )}
      <div className="grid gap-3 lg:grid-cols-[3fr_2fr] lg:[&>:only-child]:col-span-2">
        <Kinds mistakes={mistakes} run={place} />
        {children}
      </div>
    </>
  );
}

/** A run's habits and its kinds of mistake. Only for a viewer who may see its cells. */
export function RunMistakes(props: Props) {
  return soon(content(props), reading);
}
