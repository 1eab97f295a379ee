import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { LiveProgress } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import { can } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import { workOn } from "@/lib/changes/read";
import type { TruthState } from "@/lib/truth/state";
import { CheckedSoFar, UncheckedValues } from "./drafted-note";
import { MissingTruth } from "./missing-truth";
import { UpdateScores } from "./update-scores";

/** Above an own benchmark's ranking: what is being done, or what its people might do next. */
export async function NextStep({ viewer, state }: { viewer: Viewer; state: TruthState }) {
  const { benchmark, outlook, unapplied } = state;
  const work = await workOn(benchmark);
  if (work)
    return (
      <div className="card">
        <LiveProgress {...work} />
      </div>
    );
  if (!state.systems)
    return (
      <Section
        title="There are no outputs yet"
        note="Run each system on these documents, and bring what it returns, as it was saved."
      >
        <Link href={`/benchmarks/${benchmark.slug}/outputs`} className="button button-primary">
          Add outputs
        </Link>
      </Section>
    );
  return (
    <>
      <MissingTruth viewer={viewer} state={state} />
      {(outlook || unapplied > 0 || benchmark.drafts) && (
        <Notice tone={outlook?.verdict === "open" ? "warn" : "info"}>
          {outlook && <CheckedSoFar {...{ viewer, benchmark, outlook }} />}
          {benchmark.drafts && <UncheckedValues viewer={viewer} benchmark={benchmark} />}
          {unapplied > 0 && (
            <p>
              {outlook && "Your answers count in the accuracy already. "}The documents’ pages do not
              show the latest decisions yet.
            </p>
          )}
          {can.amend(viewer, benchmark) && <UpdateScores state={state} />}
        </Notice>
      )}
    </>
  );
}
