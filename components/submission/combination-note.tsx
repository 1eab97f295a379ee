import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { withQuery } from "@/components/ui/url";
import { percent } from "@/lib/display";
import { confidenceDetailOf } from "@/lib/leaderboard/confidence/pooled";
import type { SubmissionView } from "@/lib/leaderboard/runs/submission";
import { MAX_COMPARED } from "@/lib/leaderboard/scores/figures";

export async function CombinationNote({ view }: { view: SubmissionView }) {
  const { submission, run, slice } = view;
  const { id, combines, benchmark } = submission;
  const ids = [id, ...combines.filter(Boolean)].slice(0, MAX_COMPARED).join(",");
  const detail = run && (await confidenceDetailOf(benchmark, run, slice));
  const agreed = detail?.curve.find(({ threshold }) => threshold === 1);
  return (
    <Notice>
      <p>
        <b>This is a combination of {combines.length} runs.</b>{" "}
        {agreed &&
          `They all agree on ${percent(agreed.accepted)} of its values, ${benchmark.drafts ? "which the drafted ground truth takes as right unchecked" : `and ${percent(1 - agreed.error)} of those are right, leaving aside what they omit`}. `}
        A value’s confidence is the share of them that give it, and its cost is what they cost
        together when it was made. It stays private and out of the ranking, and has no say on the
        ground truth.{" "}
        {run && (
          <span className="print:hidden">
            <Link href={withQuery("/compare", { ids })}>Compare it with them</Link>, or{" "}
            <Link href={`/benchmarks/${benchmark.slug}/choose`}>see whether it pays</Link>.
          </span>
        )}
      </p>
    </Notice>
  );
}
