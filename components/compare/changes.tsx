import { mistakesHref } from "@/components/mistakes/links";
import { breakable } from "@/components/ui/breakable";
import { Link } from "@/components/ui/link";
import { VerdictNotice } from "@/components/submission/verdicts";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { policyOf } from "@/lib/accounts/policy";
import type { Viewer } from "@/lib/accounts/viewer";
import { count, plural } from "@/lib/display";
import type { FieldMove } from "@/lib/evaluate/cell-changes";
import type { Gate } from "@/lib/evaluate/gate/verdict";
import { beforeAndAfter, readChanges } from "@/lib/leaderboard/comparisons/changes";
import { sharedPositions } from "@/lib/leaderboard/comparisons/documents";
import { readGate } from "@/lib/leaderboard/comparisons/gate";
import type { Comparison } from "@/lib/leaderboard/comparisons/read-comparison";
import { historyOf } from "@/lib/leaderboard/runs/submission";
import { baselinesOf, readVerdict } from "@/lib/leaderboard/runs/verdict";
import { along } from "../ui/score-bar";
import { LaterSection, NO_CELLS } from "./later";
import { placeOf, type CompareProps } from "./props";

type Props = CompareProps & { viewer: Viewer };

const MAX_FIELDS = 6;

const WAYS = {
  broken: { text: "text-bad", bar: "bg-bad", none: "Nothing was broken." },
  fixed: { text: "text-good", bar: "bg-good", none: "Nothing was fixed." },
};

function Moves({
  comparison,
  way,
  total,
  fields,
  regressed,
}: {
  comparison: Comparison;
  way: keyof typeof WAYS;
  total: number;
  fields: FieldMove[];
  /** The fields that have regressed, which lead the broken ones however few their cells. */
  regressed: string[];
}) {
  const leads = ({ field }: FieldMove) => Number(way === "broken" && regressed.includes(field));
  const moved = fields
    .filter((move) => move[way])
    .sort((a, b) => leads(b) - leads(a) || b[way] - a[way]);
  const most = Math.max(...fields.flatMap(({ fixed, broken }) => [fixed, broken]));
  const { text, bar, none } = WAYS[way];
  const { before, after } = beforeAndAfter(comparison)!;
  const since = before.run.submission.id;
  const hrefOf = (field?: string) =>
    mistakesHref(placeOf(comparison, after.run), { since, change: way, field });
  return (
    <div className="min-w-0 space-y-1">
      <h3 className="font-normal">
        <Link
          href={hrefOf()}
          className={`mr-1 text-2xl font-bold tracking-tight underline decoration-1 underline-offset-4 ${text}`}
        >
          {count(total)}
        </Link>{" "}
        {total === 1 ? "cell" : "cells"} {way}
      </h3>
      {moved.length ? (
        <Table label={`Fields with cells ${way}`} head={["Field", "Cells"]}>
          {moved.slice(0, MAX_FIELDS).map((move) => (
            <tr key={move.field}>
              <th scope="row" className="wrap-anywhere">
                <Link href={hrefOf(move.field)} className="link">
                  <code>{breakable(move.field)}</code>
                </Link>
              </th>
              <td className="w-28 sm:w-44">
                <span className="flex items-center justify-end gap-2">
                  <i
                    className={`h-1.5 min-w-0.5 rounded-full ${bar}`}
                    style={{ width: along((0.65 * move[way]) / most) }}
                  />
                  <span className="min-w-8 shrink-0">{count(move[way])}</span>
                </span>
              </td>
            </tr>
          ))}
        </Table>
      ) : (
        <p className="text-soft">{none}</p>
      )}
      {moved.length > MAX_FIELDS && (
        <p className="aside">
          The other{" "}
          {count(total - moved.slice(0, MAX_FIELDS).reduce((sum, move) => sum + move[way], 0))} are
          in other fields.
        </p>
      )}
    </div>
  );
}

/** Only a system's own runs can be said to regress. */
const gateOf = async (comparison: Comparison) =>
  beforeAndAfter(comparison)?.isOneSystem ? readGate(comparison) : null;

/** The pair's verdict. It does not pass a run that has fallen from its pinned or best one. */
async function Verdict({ comparison, viewer, gate }: Props & { gate: Gate | null }) {
  if (!gate) return null;
  const { standings, slice, names } = comparison;
  const { before, after } = beforeAndAfter(comparison)!;
  const history =
    gate.regressed || comparison.isHeld
      ? []
      : await historyOf(viewer, after.run.submission, standings);
  const inView = { standings, slice, run: after.run, history };
  const others = baselinesOf(inView).filter(
    ({ run }) => run.submission.id !== before.run.submission.id,
  );
  const other = await readVerdict(inView, others);
  const fall = other?.gate.regressed && other;
  const tone = gate.regressed ? "warn" : "good";
  return (
    <>
      {fall && <VerdictNotice verdict={fall} of={inView} />}
      <Notice tone={fall ? "info" : tone}>
        <p>
          <b>Against {names[before.series]}:</b> {gate.finding}
        </p>
      </Notice>
    </>
  );
}

async function changeTables(props: Props) {
  const { comparison } = props;
  const changes = await readChanges(comparison);
  if (!changes) return NO_CELLS;
  const gate = await gateOf(comparison);
  const regressed = gate?.fields?.flatMap(({ field, regressed }) => (regressed ? field : [])) ?? [];
  return (
    <div className="space-y-4">
      <Verdict {...props} gate={gate} />
      <div className="grid gap-x-10 gap-y-4 md:grid-cols-2">
        {(["fixed", "broken"] as const).map((way) => (
          <Moves
            key={way}
            comparison={comparison}
            way={way}
            total={changes[way]}
            fields={changes.fields}
            regressed={regressed}
          />
        ))}
      </div>
    </div>
  );
}

export async function Changes(props: Props) {
  const { comparison } = props;
  const sides = beforeAndAfter(comparison);
  const { length } = sharedPositions(comparison);
  if (!sides) return null;
  if (!policyOf(comparison.benchmark).showsDetail || !length)
    return <Verdict {...props} gate={await gateOf(comparison)} />;
  const { names } = comparison;
  const hasMean = sides.before.run.repeats || sides.after.run.repeats;
  return (
    <LaterSection
      title="Fixed and broken"
      note={`Going from ${names[sides.before.series]} to ${names[sides.after.series]}, in the ${plural(length, "document")} that both attempted. A count or a field lists its values.${hasMean ? " Cells have no mean, so one run of each group of repeats stands for it here." : ""}`}
      render={() => changeTables(props)}
    />
  );
}
