import { Mark } from "@/components/charts/colour";
import { VERDICT_STYLES } from "@/components/ui/verdict";
import type { BriefCell } from "@/lib/leaderboard/cells/schemas";

/** Beside the expected value, a table's row has room for so many other answers. */
const MAX_ANSWERS = 2;

const TINTS = { wrong: "bg-bad/8", omitted: "bg-warn/10", hallucinated: "bg-odd/8" };

type Fault = NonNullable<BriefCell["faults"]>[number];

export const tintOf = (cell: BriefCell | undefined) =>
  cell?.faults ? TINTS[cell.faults[0]!.verdict] : "hover:bg-wash";

/** Runs that give the same answer share a line. */
function byAnswer(faults: Fault[]): Fault[][] {
  const answers = [...new Set(faults.map(({ given }) => given))];
  return answers.map((answer) => faults.filter(({ given }) => given === answer));
}

const Text = ({ text }: { text: string | null }) =>
  text ? <bdi>{text}</bdi> : <i className="pr-0.5 font-normal text-soft">blank</i>;

interface Props {
  cell: Pick<BriefCell, "expected" | "faults">;
  systems: string[];
  /** What has been typed in place of the expected value, and is not saved yet. */
  typed?: string;
  /** Long values may take several lines. */
  wraps?: boolean;
}

/** A cell at a glance: what is expected and, where a run has it wrong, what that gives. */
export function BriefValue({ cell: { expected, faults = [] }, systems, typed, wraps }: Props) {
  const fit = wraps ? "line-clamp-3 wrap-anywhere" : "block truncate";
  const isCompared = systems.length > 1;
  const answers = byAnswer(faults);
  const shown = wraps ? answers : answers.slice(0, MAX_ANSWERS);
  const isQuiet = faults.length > 0 && !isCompared;
  const truth = (typed ?? expected) !== null && (
    <span
      key="expected"
      className={`${fit} ${isQuiet ? "text-xs" : ""} ${typed === undefined ? (isQuiet ? "text-soft" : "") : "font-semibold text-accent"}`}
    >
      {faults.length > 0 && <span className="sr-only">expected </span>}
      {typed !== undefined && (
        <span role="img" aria-label="corrected to">
          ✎{" "}
        </span>
      )}
      <Text text={typed ?? expected} />
    </span>
  );
  const given = shown.map((runs, at) => {
    const { verdict, given } = runs[0]!;
    const { icon, text } = VERDICT_STYLES[verdict];
    const more = at === shown.length - 1 ? answers.length - shown.length : 0;
    return (
      <span key={at} className={`${fit} ${text} ${isCompared ? "text-xs" : "font-semibold"}`}>
        {more > 0 && <span className="float-right pl-1 text-soft">+{more}</span>}
        <span className="sr-only">
          {verdict}
          {isCompared && ` in ${runs.map(({ run }) => systems[run]).join(", ")}`}:{" "}
        </span>
        <span aria-hidden className="[&>svg]:mr-0.5">
          {isCompared && runs.map(({ run }) => <Mark key={run} series={run} />)}
          {icon}{" "}
        </span>
        {given === null ? <i className="font-normal">missing</i> : <Text text={given} />}
      </span>
    );
  });
  return isCompared ? [truth, ...given] : [...given, truth];
}
