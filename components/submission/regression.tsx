import { LaterSection, NO_CELLS } from "@/components/compare/later";
import { setPinned } from "@/components/system/actions";
import { ActionForm } from "@/components/ui/action-form";
import { readVerdict, type Baseline, type RunInView } from "@/lib/leaderboard/runs/verdict";
import { VerdictNotice } from "./verdicts";

interface Props {
  of: RunInView;
  baselines: Baseline[];
  isOwner: boolean;
}

export function PinButton({ run }: Pick<RunInView, "run">) {
  const { id, pinned } = run.submission;
  return (
    <ActionForm
      action={setPinned}
      fields={{ id, pinned: String(!pinned) }}
      submit={pinned ? "Unpin this run" : "Pin this run as the baseline"}
    />
  );
}

async function findings({ of, baselines, isOwner }: Props) {
  const verdict = await readVerdict(of, baselines);
  if (!verdict) return NO_CELLS;
  const good =
    verdict.gate.regressed && verdict.baseline.role !== "the pinned baseline" && verdict.baseline;
  return (
    <div className="space-y-3">
      <VerdictNotice verdict={verdict} of={of} />
      {isOwner && (
        <div className="flex flex-wrap gap-2">
          {good && (
            <ActionForm
              action={setPinned}
              fields={{ id: good.run.submission.id, pinned: "true" }}
              submit={`Pin ${good.role}`}
            />
          )}
          <PinButton run={of.run} />
        </div>
      )}
    </div>
  );
}

/** The gate's verdict, as a comparison and the command line give it. */
export function Regression(props: Props) {
  const { run } = props.of;
  const hasRepeats = [run, props.baselines[0]!.run].some(
    ({ submission }) => submission.repeatGroup,
  );
  const note = [
    "The whole and each field are tested.",
    run.estimate &&
      "This counts values against the ground truth as it stands, so it can differ from the estimate above.",
    hasRepeats && "Cells have no mean, so single runs are compared here.",
    props.isOwner && "Pin a good run, and every other is measured against it.",
  ];
  return (
    <LaterSection
      short
      title="Has it regressed?"
      note={note.filter(Boolean).join(" ")}
      render={() => findings(props)}
    />
  );
}
