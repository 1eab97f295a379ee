import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { can } from "@/lib/accounts/access";
import { policyOf } from "@/lib/accounts/policy";
import type { Viewer } from "@/lib/accounts/viewer";
import { count, plural } from "@/lib/display";
import type { Benchmark } from "@/lib/store/generated/client";
import { sampleResult } from "@/lib/benchmarks/open-questions";
import { outlookFor, type NamedOutlook } from "@/lib/truth/state";
import { Estimates } from "./estimates";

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
          className="link underline print:hidden"
        >
          Check a random sample
        </Link>
      )}
    </p>
  );
}

/** What the checking has shown, and what the scores on the page therefore are. */
export function CheckedSoFar({ viewer, benchmark, outlook }: Props & { outlook: NamedOutlook }) {
  const { open, verdict, text } = outlook;
  const found = benchmark.drafts
    ? `${plural(open, "question is", "questions are")} unanswered`
    : `The systems agree against your ground truth in ${plural(open, "place")}`;
  return (
    <p>
      <b>{text}</b>{" "}
      {open > 0 &&
        `${found}, so each accuracy is an estimate. Other figures count the unanswered values as they stand. `}
      {open > 0 && can.review(viewer, benchmark) && (
        <Link href={`/benchmarks/${benchmark.slug}/truth`} className="link underline print:hidden">
          {verdict === "open" ? "Check the answers" : "See the ranges"}
        </Link>
      )}
    </p>
  );
}

/** For any page that shows scores. On paper, nobody can follow the link to the ranges. */
export async function DraftedNote(props: Props) {
  const { benchmark } = props;
  const outlook = await outlookFor(benchmark);
  if (!benchmark.drafts && !outlook) return null;
  return (
    <Notice tone={outlook?.verdict === "open" ? "warn" : "info"}>
      {outlook && <CheckedSoFar {...props} outlook={outlook} />}
      {outlook && outlook.open > 0 && (
        <div className="hidden [print-color-adjust:exact] print:block">
          <Estimates outlook={outlook} />
        </div>
      )}
      {benchmark.drafts && <UncheckedValues {...props} />}
    </Notice>
  );
}
