import type { ReactNode } from "react";
import { Mark } from "@/components/charts/colour";
import { CellScore } from "@/components/confidence/cell-score";
import { Badge } from "@/components/ui/notice";
import { VerdictLabel } from "@/components/ui/verdict";
import type { AnswerView, CellRow } from "@/lib/leaderboard/cells/schemas";
import { MISTAKES } from "@/lib/mistakes/kinds";
import { MarkedValue } from "./marked-value";
import { PageLinks } from "./page-links";

interface Props {
  row: CellRow;
  systems: string[];
  onPage(page: number): void;
}

function Side({ name, children }: { name: ReactNode; children: ReactNode }) {
  return (
    <div className="min-w-0 space-y-0.5 rounded-control bg-wash px-2.5 py-2">
      <dt className="flex flex-wrap items-center gap-x-1.5 text-xs font-medium text-soft">
        {name}
      </dt>
      <dd className="space-y-0.5">{children}</dd>
    </div>
  );
}

function Expected({ row, onPage }: Props) {
  const { gold } = row;
  if (!gold)
    return (
      <Side name="Expected">
        <span className="text-soft">nothing</span>
      </Side>
    );
  return (
    <Side name="Expected">
      <MarkedValue
        text={gold.text}
        other={row.answers.find(({ verdict }) => verdict === "wrong")?.predicted?.text}
        side="expected"
      />
      <p className="text-xs text-soft empty:hidden">
        {gold.alternates.length > 0 && `Also accepted: ${gold.alternates.join(", ")}. `}
        {gold.established !== "imported" && `Source: ${gold.established}. `}
        {gold.places.length > 0 && (
          <>
            It is on <PageLinks places={gold.places} onPage={onPage} />
          </>
        )}
      </p>
    </Side>
  );
}

function Given({
  row,
  answer: { verdict, predicted, grounding },
  onPage,
}: Props & { answer: AnswerView }) {
  if (!predicted) return <span className="text-soft">nothing</span>;
  const iou = grounding?.iou ?? null;
  return (
    <>
      <MarkedValue
        text={predicted.text}
        other={verdict === "wrong" ? row.gold?.text : undefined}
        side="given"
      />
      <p className="text-xs text-soft empty:hidden">
        {predicted.path !== row.path && (
          <>
            In the answer it is at <code>{predicted.path}</code>.{" "}
          </>
        )}
        {grounding && `${grounding.reason} `}
        {/* Rounded down, so that a miss never reads as 0.50. */}
        {iou !== null && `Overlap (IoU) ${(Math.floor(100 * iou + 1e-6) / 100).toFixed(2)}. `}
        {predicted.places.length > 0 && (
          <>
            Cited: <PageLinks places={predicted.places} onPage={onPage} />
          </>
        )}
      </p>
    </>
  );
}

function Outcome({ answer: { verdict, kind, confidence } }: { answer: AnswerView }) {
  return (
    <>
      {verdict && <VerdictLabel verdict={verdict} />}{" "}
      {kind && <Badge>{MISTAKES[kind].label}</Badge>} <CellScore score={confidence} />
    </>
  );
}

function reasonOf({ verdict, reason }: AnswerView): string {
  if (!verdict) return "It gives nothing here, as expected.";
  return reason ?? "The answer is the same as the expected value.";
}

/** Why the chosen cell has its verdict, and what its citation earns. */
export function CellDetail(props: Props) {
  const { row, systems } = props;
  const { answers, schemaFault } = row;
  const isRight = ({ verdict }: AnswerView) => Number(!verdict || verdict === "correct");
  const faultyFirst = [...answers.entries()].sort(([, a], [, b]) => isRight(a) - isRight(b));
  const isUnanimous =
    answers.length > 1 &&
    answers.every(
      ({ kind, predicted }) => kind && predicted && predicted.text === answers[0]!.predicted?.text,
    );
  const only = answers.length === 1 ? answers[0] : undefined;
  return (
    <>
      {only && (
        <p>
          <Outcome answer={only} />
          {reasonOf(only)}
        </p>
      )}
      {isUnanimous && (
        <p className="text-warn">
          Every system gives this same value, so the ground truth may be at fault.
        </p>
      )}
      {schemaFault && (
        <p className="text-warn">
          {schemaFault}{" "}
          {answers.length > 0 && "An answer that follows the schema may still count as wrong."}
        </p>
      )}
      <dl
        className={`grid gap-1.5 ${answers.length > 1 ? "grid-cols-[repeat(auto-fit,minmax(13rem,1fr))]" : "auto-cols-fr grid-flow-col"}`}
      >
        <Expected {...props} />
        {faultyFirst.map(([run, answer]) => (
          <Side
            key={run}
            name={
              only ? (
                "Given"
              ) : (
                <>
                  <Mark series={run} /> {systems[run]} <Outcome answer={answer} />
                </>
              )
            }
          >
            <Given {...props} answer={answer} />
            {!only && (answer.reason || !answer.verdict) && (
              <p className="text-xs">{reasonOf(answer)}</p>
            )}
          </Side>
        ))}
      </dl>
    </>
  );
}
