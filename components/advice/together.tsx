import { Link } from "@/components/ui/link";
import { LiveProgress } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import type { Choice } from "@/lib/advice/choice";
import { togetherText } from "@/lib/advice/combinations/words";
import type { Option } from "@/lib/advice/options";

/** A combination's run, or else the comparison on which it can be made. */
export const combinationHref = ({ entry, combines }: Option) =>
  entry.submissionId
    ? `/submissions/${entry.submissionId}#confidence`
    : `${withQuery("/compare", { ids: combines!.join(",") })}#combine`;

export function Together({ choice }: { choice: Choice }) {
  const text = togetherText(choice);
  if (!text) return null;
  const { progress, state } = choice.together;
  const option = choice.options.find(({ isHeldOut }) => isHeldOut);
  return (
    <Section
      title="Two or three systems together"
      note={
        state !== "unchecked" &&
        "Where systems agree they are seldom wrong, so people need check only where they differ. You pay for each of them."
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
      {progress && (
        <div className="print:hidden">
          <LiveProgress step="Documents tried" done={progress.done} total={progress.total} />
        </div>
      )}
    </Section>
  );
}
