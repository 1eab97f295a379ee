import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { can } from "@/lib/accounts/access";
import { policyOf } from "@/lib/accounts/policy";
import type { Viewer } from "@/lib/accounts/viewer";
import { count, plural } from "@/lib/display";
import type { Benchmark } from "@/lib/store/generated/client";
import { sampleResult } from "@/lib/truth/flags";
import { outlookFor, type NamedOutlook } from "@/lib/truth/state";
import { Ranges } from "./outlook";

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
      {policyOf(benchmark).scoresDrafts && can.review(viewer, benchmark) && (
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

/** While they can change the winner, it gives the range of each system that could come first. */
export function OpenQuestions({ viewer, benchmark, outlook }: Props & { outlook: NamedOutlook }) {
  const { open, decisive, canChangeWinner } = outlook;
  if (!open) return null;
  const found = benchmark.drafts
    ? `${plural(open, "question is", "questions are")} open`
    : `The systems agree against your ground truth in ${plural(open, "place")}`;
  const some = open === 1 ? "it" : decisive === open ? "each" : count(decisive);
  return (
    <>
      <p>
        {canChangeWinner && <b>There is no winner yet. </b>}
        {found},{" "}
        {canChangeWinner
          ? `and ${some} could change who comes first.`
          : "which cannot change the winner."}{" "}
        {can.review(viewer, benchmark) && (
          <Link href={`/benchmarks/${benchmark.slug}/truth`} className="link print:hidden">
            Settle them
          </Link>
        )}
      </p>
      {canChangeWinner && <Ranges outlook={outlook} />}
    </>
  );
}

/** For any page that shows scores. */
export async function DraftedNote(props: Props) {
  const { benchmark } = props;
  const outlook = policyOf(benchmark).scoresDrafts ? await outlookFor(benchmark) : undefined;
  if (!benchmark.drafts && !outlook?.canChangeWinner) return null;
  return (
    <Notice tone={outlook?.canChangeWinner ? "warn" : "info"}>
      {outlook?.canChangeWinner && <OpenQuestions {...props} outlook={outlook} />}
      {benchmark.drafts && <UncheckedValues {...props} />}
    </Notice>
  );
}
