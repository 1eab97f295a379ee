import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { LiveProgress } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import { can } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import { count, plural } from "@/lib/display";
import type { TruthState } from "@/lib/own-benchmarks/truth/state";
import { UncheckedValues } from "./drafted-note";
import { MissingTruth } from "./missing-truth";
import { UpdateScores } from "./outlook";

function openText({ benchmark, open, decisive }: TruthState): string {
  const found = benchmark.drafts
    ? `${plural(open, "disagreement is", "disagreements are")} open`
    : `The systems agree against your ground truth in ${plural(open, "place")}`;
  if (!decisive) return `${found}, which cannot change the winner.`;
  return `${found}, and ${decisive === open ? "each" : count(decisive)} could change the winner.`;
}

/** Above an own benchmark's ranking: what is being done, or what its people might do next. */
export function NextStep({ viewer, state }: { viewer: Viewer; state: TruthState }) {
  const { benchmark, work, scores, open, decisive, unapplied, failure } = state;
  const base = `/benchmarks/${benchmark.slug}`;
  const mayDecide = can.review(viewer, benchmark);
  if (work)
    return (
      <div className="card">
        <LiveProgress {...work} />
      </div>
    );
  if (!scores.length)
    return (
      <Section
        title="There are no outputs yet"
        note="Run each system on these documents, and bring what it returns, as it was saved."
      >
        <Link href={`${base}/outputs`} className="button button-primary">
          Add outputs
        </Link>
      </Section>
    );
  return (
    <>
      {failure && <Notice tone="bad">The systems could not be compared. {failure}</Notice>}
      <MissingTruth viewer={viewer} state={state} />
      {(open > 0 || unapplied > 0 || benchmark.drafts) && (
        <Notice tone={decisive || unapplied ? "warn" : "info"}>
          {open > 0 && (
            <p>
              {decisive > 0 && <b>This ranking is not final. </b>}
              {openText(state)} {mayDecide && <Link href={`${base}/truth`}>Settle them</Link>}
            </p>
          )}
          {benchmark.drafts && <UncheckedValues viewer={viewer} benchmark={benchmark} />}
          {unapplied > 0 && <p>The scores do not show the latest decisions yet.</p>}
          {mayDecide && <UpdateScores state={state} />}
        </Notice>
      )}
    </>
  );
}
