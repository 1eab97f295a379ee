import { planDecisions } from "@/components/changes/actions";
import { ActionForm } from "@/components/ui/action-form";
import { plural } from "@/lib/display";
import type { TruthState } from "@/lib/truth/state";

export function UpdateScores({ state, drafts = 0 }: { state: TruthState; drafts?: number }) {
  const { benchmark, unapplied, outlook } = state;
  if (!unapplied && !drafts) return null;
  const what = unapplied ? plural(unapplied, "decision") : plural(drafts, "draft");
  return (
    <ActionForm
      primary={!outlook}
      action={planDecisions}
      fields={{ slug: benchmark.slug }}
      // An estimate has the decisions in it already.
      submit={`Update the ${outlook ? "ground truth" : "scores"} with ${what}`}
    />
  );
}
