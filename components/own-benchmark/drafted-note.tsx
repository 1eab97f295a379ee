import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { can } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import { count } from "@/lib/display";
import { sampleResult } from "@/lib/own-benchmarks/truth/decisions";
import type { Benchmark } from "@/lib/store/generated/client";

interface Props {
  viewer: Viewer;
  benchmark: Benchmark;
}

export async function UncheckedValues({ viewer, benchmark }: Props) {
  const { checked, wrong } = await sampleResult(benchmark.id);
  return (
    <p>
      The ground truth was drafted from the systems’ own outputs. Values on which they all agreed
      are unchecked, so a mistake that they share counts as right.{" "}
      {checked > 0 &&
        `Of ${count(checked)} drawn at random and checked, ${count(wrong)} ${wrong === 1 ? "was" : "were"} wrong. `}
      {benchmark.ownerId && can.review(viewer, benchmark) && (
        <Link
          href={`/benchmarks/${benchmark.slug}/truth?show=sample`}
          className="link print:hidden"
        >
          Check a random sample
        </Link>
      )}
    </p>
  );
}

/** For any page that shows scores. */
export function DraftedNote(props: Props) {
  if (!props.benchmark.drafts) return null;
  return (
    <Notice>
      <UncheckedValues {...props} />
    </Notice>
  );
}
