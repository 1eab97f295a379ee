import { Link } from "@/components/ui/link";
import { LiveProgress } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { can } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import type { Choice } from "@/lib/advice/choice";
import { togetherText } from "@/lib/advice/combinations/words";
import type { Option } from "@/lib/advice/options";
import { plural } from "@/lib/display";
import { takeAnswersIn } from "../truth/actions";
import { ActionForm } from "../ui/action-form";

interface Props {
  choice: Choice;
  viewer: Viewer;
}

/** A combination's run, or else the comparison on which it can be made. */
export const combinationHref = ({ entry, combines }: Option) =>
  entry.submissionId
    ? `/submissions/${entry.submissionId}#confidence`
    : `${withQuery("/compare", { ids: combines!.join(",") })}#combine`;

/** The way from a draft that cannot judge combinations to one that can. */
function Unlock({ choice: { benchmark, estimate }, viewer }: Props) {
  const { slug } = benchmark;
  if (!estimate || !can.amend(viewer, benchmark)) return null;
  return (
    <div className="print:hidden">
      {estimate.open ? (
        <Link href={`/benchmarks/${slug}/truth?more=1`} className="link">
          Answer the remaining {plural(estimate.open, "question")} to have them judged
        </Link>
      ) : (
        <ActionForm action={takeAnswersIn} fields={{ slug }} submit="Take my answers in" />
      )}
    </div>
  );
}

export function Together({ choice, viewer }: Props) {
  const text = togetherText(choice);
  if (!text) return null;
  const { progress, state } = choice.together;
  const option = choice.options.find(({ isHeldOut }) => isHeldOut);
  return (
    <Section
      title="Two or three systems together"
      note={
        state !== "unchecked" &&
        "Where systems agree they are seldom wrong, so people can check less. You pay for each of them."
      }
    >
      <p className="max-w-4xl wrap-anywhere">
        {text}{" "}
        {option && (
          <Link href={combinationHref(option)} className="link print:hidden">
            {option.entry.submissionId ? "Open its run" : "Compare and combine them"}
          </Link>
        )}
      </p>
      {state === "unchecked" && <Unlock {...{ choice, viewer }} />}
      {progress && (
        <div className="print:hidden">
          <LiveProgress step="Documents tried" done={progress.done} total={progress.total} />
        </div>
      )}
    </Section>
  );
}
