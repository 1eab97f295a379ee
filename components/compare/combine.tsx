import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { can } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import { isCombination } from "@/lib/advice/combinations/make";
import { hasOpenDraft, UNCHECKED_DRAFT } from "@/lib/benchmarks/unchecked-draft";
import { combine } from "./actions";
import type { CompareProps } from "./props";

/** Offers the vote of the compared runs as a run of its own, where all of them have outputs. */
export async function Combine({ comparison, here, viewer }: CompareProps & { viewer: Viewer }) {
  const { benchmark, standings, contenders, names } = comparison;
  const runs = contenders.flatMap(({ run }) => (run && !isCombination(run) ? run : []));
  const isLive = standings.version?.status === "live";
  if (runs.length < contenders.length || !isLive || !can.seeDetail(viewer, benchmark)) return null;

  const isUnchecked = await hasOpenDraft(benchmark);
  const vote =
    runs.length === 2
      ? `Where they differ, the value of ${names[0]} stands and is marked as doubtful.`
      : `Each value is the one that most of them give, and a tie goes to the earliest, which is ${names[0]}.`;
  const note = isUnchecked
    ? `These cannot be combined yet. ${UNCHECKED_DRAFT} Answer every question, and then press “Go on to decide”.`
    : `Make a private run of their vote, to see how often they are right when they agree. ${vote} Nothing is run again, so it is free.`;
  const ids = runs.map(({ submission }) => submission.id).join(",");
  const button = viewer.account ? (
    <ActionForm action={combine} fields={{ ids }} submit="Combine them" />
  ) : (
    <Link
      href={withQuery("/signin", { next: withQuery(here.path, here.query) })}
      className="button"
    >
      Sign in to combine them
    </Link>
  );
  const toCheck = can.amend(viewer, benchmark) && (
    <Link href={`/benchmarks/${benchmark.slug}/truth?more=1`} className="button">
      Finish checking
    </Link>
  );
  return (
    <div className="print:hidden">
      <Section
        id="combine"
        title="Use them together"
        note={note}
        aside={isUnchecked ? toCheck : button}
      />
    </div>
  );
}
