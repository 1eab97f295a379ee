import type { ReactNode } from "react";
import { breakable } from "@/components/ui/breakable";
import { Link } from "@/components/ui/link";
import { plural } from "@/lib/display";
import { describeGain, describeHabit, type Habit } from "@/lib/mistakes/habits";
import { Change } from "./example";
import { cellHref, mistakesHref, type RunPlace } from "./links";

export const HABITS_SHOWN = 3;
const FIELDS_NAMED = 2;

export const SHARED_HABIT = "The ground truth or the schema’s description may be at fault.";

interface Props {
  habit: Habit;
  /** All of the run's faults. */
  faults: number;
  run: RunPlace;
  /** Whether other systems have it too. */
  shared: ReactNode;
  /** More that can be done about it. */
  children?: ReactNode;
}

/** Where a habit is, unless its own words say so. */
export function Fields({ habit: { fields, way } }: { habit: Habit }) {
  if (way.includes(`“${fields[0]!.split("[]")[0]}`)) return null;
  const more = fields.length - FIELDS_NAMED;
  return (
    <>
      In{" "}
      {fields.slice(0, FIELDS_NAMED).map((field, at) => (
        <span key={field}>
          {at > 0 && (more > 0 ? ", " : " and ")}
          <code>{breakable(field || "the whole answer")}</code>
        </span>
      ))}
      {more > 0 && " and other fields"}.
    </>
  );
}

export function HabitCard({ habit, faults, run, shared, children }: Props) {
  const { kind, way, cells, gain, example } = habit;
  const isUnanswered = kind === "no-answer";
  return (
    <li className="card flex flex-col gap-1.5 border-[#f59e0b]/50 bg-[#f59e0b]/8 wrap-anywhere">
      <p className="text-xs text-soft">
        <b className="text-warn">{describeGain(gain)} at stake</b> ·{" "}
        {Math.round((100 * cells) / faults) || "under 1"}% of its mistakes
      </p>
      <h3 className="text-base">{describeHabit(habit)}</h3>
      {!isUnanswered && (
        <p className="text-[13px] text-soft">
          <Fields habit={habit} /> For example:{" "}
          <Link href={cellHref(run, example)}>
            <Change example={example} />
          </Link>
        </p>
      )}
      {shared}
      <div className="mt-auto flex flex-wrap items-start gap-2 pt-1.5">
        <Link href={mistakesHref(run, { kind, way })} className="button button-primary">
          See the {plural(cells, "value")}
        </Link>
        {children}
      </div>
    </li>
  );
}
