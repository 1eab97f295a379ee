import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { column, Table } from "@/components/ui/table";
import { VERDICT_STYLES } from "@/components/ui/verdict";
import { count, inPoints, plural } from "@/lib/display";
import { describeGain, type RunMistakes } from "@/lib/mistakes/habits";
import { MISTAKES, type MistakeKind } from "@/lib/mistakes/kinds";
import { Change } from "./example";
import { mistakesHref, type RunPlace } from "./links";

const SHOWN = 8;
const HEAD = [
  column("Kind", "text w-[48%] sm:w-[31%]"),
  column("Points", "text"),
  column("Values", "w-16"),
  column("Expected → given", "text wide w-[37%]"),
];

const pointsOf = (gain: number) => (gain < 0.0005 ? "<0.1" : inPoints(gain));

export function KindName({ kind }: { kind: MistakeKind }) {
  const { verdict, label } = MISTAKES[kind];
  const { icon, text } = VERDICT_STYLES[verdict];
  return (
    <>
      <span aria-hidden className={`inline-block w-3.5 ${text}`}>
        {icon}
      </span>
      {label}
    </>
  );
}

function KindBar({ kind, share }: { kind: MistakeKind; share: number }) {
  return (
    <i
      className={`h-1.5 min-w-0.5 shrink-0 rounded-full ${VERDICT_STYLES[MISTAKES[kind].verdict].fill}`}
      style={{ width: `${55 * share}%` }}
    />
  );
}

export function Kinds({
  mistakes: { faults, kinds },
  run,
}: {
  mistakes: RunMistakes;
  run: RunPlace;
}) {
  const rest = kinds.slice(SHOWN);
  return (
    <Section
      title="What kind of mistakes it makes"
      note="The costliest come first. The points are what its accuracy would gain if that kind were right."
      aside={
        <Link href={mistakesHref(run)} className="button button-small">
          See all {count(faults)}
        </Link>
      }
    >
      <Table label="Kinds of mistake" className="table-fixed" head={HEAD}>
        {kinds.slice(0, SHOWN).map(({ kind, cells, gain, example }) => (
          <tr key={kind}>
            <th scope="row">
              <Link href={mistakesHref(run, { kind })} className="quiet-link font-medium">
                <KindName kind={kind} />
              </Link>
            </th>
            <td>
              <span className="flex items-center gap-1.5">
                <KindBar kind={kind} share={gain / kinds[0]!.gain || 0} />
                {pointsOf(gain)}
              </span>
            </td>
            <td>
              <Link href={mistakesHref(run, { kind })} className="link inline-block min-w-6">
                {count(cells)}
              </Link>
            </td>
            <td className="wide truncate !text-left text-xs text-soft">
              <Change example={example} />
            </td>
          </tr>
        ))}
      </Table>
      {rest.length > 0 && (
        <p className="aside leading-6">
          {plural(rest.length, "more kind")}, worth{" "}
          {describeGain(rest.reduce((sum, { gain }) => sum + gain, 0))}:{" "}
          {rest.map(({ kind, cells }, at) => (
            <span key={kind}>
              {at > 0 && ", "}
              <Link href={mistakesHref(run, { kind })}>
                {MISTAKES[kind].label.toLowerCase()} ({count(cells)})
              </Link>
            </span>
          ))}
        </p>
      )}
    </Section>
  );
}
