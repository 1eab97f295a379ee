import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { can } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/accounts/viewer";
import { count, plural } from "@/lib/display";
import { MIN_SYSTEMS } from "@/lib/truth/comparing";
import type { TruthState } from "@/lib/truth/state";
import { draftTruth } from "./actions";

/** The ways to give ground truth to the documents that have none. */
export function MissingTruth({ viewer, state }: { viewer: Viewer; state: TruthState }) {
  const { benchmark, withoutTruth, documents, systems } = state;
  if (!withoutTruth.length) return null;
  const base = `/benchmarks/${benchmark.slug}`;
  const isAll = withoutTruth.length === documents.length;
  const canDraft = systems >= MIN_SYSTEMS && !benchmark.drafts;
  const how = canDraft
    ? `It can be drafted from the outputs of your ${count(systems)} systems, where two of them have answered. You then check some of the places where they differ.`
    : benchmark.drafts
      ? "It is drafted as soon as two systems have outputs for a document. Add those that are missing."
      : "With the outputs of two systems or more, it can be drafted for you.";
  return (
    <Section
      title={
        isAll
          ? "There is no ground truth yet"
          : `${plural(withoutTruth.length, "document has", "documents have")} no ground truth yet`
      }
      note={`Only documents with ground truth are scored. ${how}`}
    >
      {can.maintain(viewer, benchmark) && (
        <div className="flex flex-wrap items-start gap-2">
          {canDraft ? (
            <ActionForm
              primary
              action={draftTruth}
              fields={{ slug: benchmark.slug }}
              submit="Check where the systems differ"
            />
          ) : (
            <Link href={`${base}/outputs`} className="button button-primary">
              Add outputs
            </Link>
          )}
          <Link href={`${base}/documents#add`} className="button">
            Upload it
          </Link>
          <Link
            href={withQuery(`${base}/truth/values`, { id: withoutTruth[0] })}
            className="button"
          >
            Type it
          </Link>
        </div>
      )}
    </Section>
  );
}
