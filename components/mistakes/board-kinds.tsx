import type { ReactNode } from "react";
import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { column, Table } from "@/components/ui/table";
import type { Changes } from "@/components/ui/url";
import type { Viewer } from "@/lib/accounts/viewer";
import { count } from "@/lib/display";
import {
  isSameHabit,
  mistakesAcross,
  sharedByMost,
  type SystemMistakes,
} from "@/lib/leaderboard/faults/across-systems";
import type { Standings } from "@/lib/leaderboard/rankings/standings";
import type { Slice } from "@/lib/leaderboard/scores/catalog";
import { describeGain, type Habit } from "@/lib/mistakes/habits";
import { MISTAKE_KINDS } from "@/lib/mistakes/kinds";
import { Change } from "./example";
import { forgiveButton } from "./forgive";
import { Fields, SHARED_HABIT } from "./habits";
import { KindName } from "./kinds";
import { mistakesHref } from "./links";

const MAX_HABITS = 6;

interface Props {
  systems: SystemMistakes[];
  query: Changes;
}

const placeOf = ({ run }: SystemMistakes, query: Changes) => ({ id: run.submission.id, query });

function KindsTable({ systems, query }: Props) {
  const rows = MISTAKE_KINDS.map((kind) => ({
    kind,
    totals: systems.map(({ kinds }) => kinds.find((each) => each.kind === kind)),
  }));
  const sumOf = ({ totals }: (typeof rows)[number]) =>
    totals.reduce((sum, total) => sum + (total?.cells ?? 0), 0);
  const most = Math.max(...rows.flatMap(({ totals }) => totals.map((each) => each?.cells ?? 0)));
  const names = systems.map(({ run, system }) => (
    <Link
      key={run.scoringId}
      href={`/submissions/${run.submission.id}`}
      className="quiet-link text-ink"
    >
      {system}
    </Link>
  ));
  return (
    <Table label="Kinds of mistake by system" head={[column("Kind", "text pinned"), ...names]}>
      {rows
        .filter(sumOf)
        .sort((a, b) => sumOf(b) - sumOf(a))
        .map(({ kind, totals }) => (
          <tr key={kind}>
            <th scope="row" className="pinned min-w-36">
              <KindName kind={kind} />
            </th>
            {totals.map((total, at) => (
              <td key={at} className="!py-1">
                {total ? (
                  <Link
                    href={mistakesHref(placeOf(systems[at]!, query), { kind })}
                    title={`${describeGain(total.gain)} at stake`}
                    className="heat min-h-6 hover:underline"
                    style={{ ["--depth" as string]: `${6 + 40 * Math.sqrt(total.cells / most)}%` }}
                  >
                    {count(total.cells)}
                  </Link>
                ) : (
                  <span className="px-1.5 text-soft">0</span>
                )}
              </td>
            ))}
          </tr>
        ))}
      <tr>
        <th scope="row" className="pinned !font-semibold">
          All mistakes
        </th>
        {systems.map((system, at) => (
          <td key={at}>
            <Link href={mistakesHref(placeOf(system, query))} className="link px-1.5 font-semibold">
              {count(system.faults)}
            </Link>
          </td>
        ))}
      </tr>
    </Table>
  );
}

function BoardHabit({
  habit,
  systems,
  query,
  children,
}: Props & { habit: Habit; children: ReactNode }) {
  const { kind, way, example } = habit;
  const owners = systems.flatMap((system) => {
    const own = system.habits.find((each) => isSameHabit(each, habit));
    return own ? { system, own } : [];
  });
  return (
    <li className="space-y-1 rounded-control bg-wash p-3.5 text-[13px] wrap-anywhere">
      <h3 className="text-sm">The answer {way}.</h3>
      {kind !== "no-answer" && (
        <p className="text-soft">
          <Fields habit={habit} /> For example: <Change example={example} />
        </p>
      )}
      <p className="leading-6">
        {owners.map(({ system, own }, at) => (
          <span key={at}>
            {at > 0 && ", "}
            <Link href={mistakesHref(placeOf(system, query), { kind, way })}>
              {system.system} ({count(own.cells)})
            </Link>
          </span>
        ))}
      </p>
      {sharedByMost(habit, systems) && (
        <p className="font-medium text-warn">Most systems do this. {SHARED_HABIT}</p>
      )}
      {children}
    </li>
  );
}

/** The best systems' habits, and their kinds of mistake side by side. */
export async function boardKinds(
  viewer: Viewer,
  standings: Standings,
  slice: Slice,
  query: Changes,
) {
  const { systems, ranked } = await mistakesAcross(standings, slice);
  if (!systems.some(({ faults }) => faults))
    return (
      <Empty title="There are no mistakes to compare" level={2}>
        <p>They are counted in the runs whose outputs are scored here.</p>
      </Empty>
    );
  const all = systems.flatMap(({ habits }) => habits);
  const sharers = (habit: Habit) => all.filter((each) => isSameHabit(each, habit)).length;
  const habits = all
    .filter((habit, at) => all.findIndex((each) => isSameHabit(each, habit)) === at)
    .sort((a, b) => sharers(b) - sharers(a) || b.gain - a.gain)
    .slice(0, MAX_HABITS);
  const remedies = await Promise.all(
    habits.map((habit) => forgiveButton(viewer, standings, habit)),
  );
  const who =
    ranked > systems.length ? `The ${systems.length} best of ${ranked} systems` : "The systems";
  return (
    <>
      {habits.length > 0 && (
        <Section
          title="Habits"
          note="One kind of mistake, made the same way many times. Those that most systems have come first."
        >
          <ul className="grid gap-2 md:grid-cols-2 xl:grid-cols-3">
            {habits.map((habit, at) => (
              <BoardHabit key={at} {...{ habit, systems, query }}>
                {remedies[at]}
              </BoardHabit>
            ))}
          </ul>
        </Section>
      )}
      <Section
        title="Kinds of mistake"
        note={`${who} stand in the ranking’s order. Each count opens its values.`}
      >
        <KindsTable {...{ systems, query }} />
      </Section>
    </>
  );
}
