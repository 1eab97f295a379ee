import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { CodeBlock, Section } from "@/components/ui/section";
import type { SubmissionView } from "@/lib/leaderboard/submission";
import { siteUrl } from "@/lib/site-url";
import type { Submission } from "@/lib/store/generated/client";
import { deleteRun, editRun, moderateRun, setPublished } from "./actions";
import { DetailsFields } from "./details-fields";

/** Where a submission stands, and its owner's way to publish or withdraw it. */
export function PublishPanel({
  view: { submission, standings, run, isOwner, slice },
}: {
  view: SubmissionView;
}) {
  if (!run) return null;
  const { id, visibility, publishNote, systemKey, createdAt, benchmark } = submission;
  const { rank, of } = standings.ranking(slice).placeOf(run);
  const place = `${rank} of ${of}${slice.tags.length ? ` in ${standings.catalog.describe(slice)}` : ""}`;
  const newest = standings.history(systemKey).at(-1)?.submission;
  const replaced = newest && newest.createdAt > createdAt && (
    <>
      The board shows <Link href={`/submissions/${newest.id}`}>a newer run of this system</Link>.
    </>
  );
  const texts = {
    private: (
      <>
        Only you can see this. Published, it would take <b>rank {place}</b>. {replaced}{" "}
        {publishNote}
      </>
    ),
    held: <>This waits for an admin before it is public. {publishNote}</>,
    blocked: <>An admin has taken this off the board.</>,
    public: replaced || (
      <>
        Published, at <b>rank {place}</b> on{" "}
        <Link href={`/benchmarks/${benchmark.slug}`}>the board</Link>.
      </>
    ),
  };
  return (
    <Notice tone={visibility === "public" ? "good" : visibility === "private" ? "info" : "warn"}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p>{texts[visibility]}</p>
        {isOwner && visibility !== "blocked" && (
          <ActionForm
            action={setPublished}
            fields={{ id, published: String(visibility === "private") }}
            primary={visibility === "private"}
            submit={visibility === "private" ? "Publish" : "Withdraw"}
          />
        )}
      </div>
    </Notice>
  );
}

export function Moderation({
  submission: { id, visibility, verified },
}: {
  submission: Submission;
}) {
  const decisions = {
    Approve: ["held", "blocked"].includes(visibility) && "approve",
    Hide: ["held", "public"].includes(visibility) && "hide",
    [verified ? "Unverify" : "Verify"]: verified ? "unverify" : "verify",
    Rescore: "rescore",
  };
  return (
    <div className="flex flex-wrap gap-1.5">
      {Object.entries(decisions).map(
        ([label, decision]) =>
          decision && (
            <ActionForm
              key={label}
              small
              action={moderateRun}
              fields={{ id, decision }}
              submit={label}
            />
          ),
      )}
    </div>
  );
}

export function OwnerTools({ submission }: { submission: Submission }) {
  const { id, system, organisation, category, link, notes, totalCost, sharesAnswers } = submission;
  return (
    <Section title="Edit or delete">
      <details className="max-w-2xl">
        <summary className="link py-1">Edit the details</summary>
        <ActionForm action={editRun} fields={{ id }} submit="Save">
          <DetailsFields
            values={{ system, organisation, category, link, notes, totalCost, sharesAnswers }}
          />
        </ActionForm>
      </details>
      <ActionForm
        action={deleteRun}
        fields={{ id }}
        submit="Delete this submission"
        confirm="Delete this submission and its files for good? It still counts towards your quota."
      />
    </Section>
  );
}

export function BadgeSnippet({ id }: { id: string }) {
  const image = `/api/v1/submissions/${id}/badge.svg`;
  return (
    <Section title="Badge">
      <img src={image} alt="This submission's badge" height={20} />
      <CodeBlock>{`[![ExtractBench](${siteUrl(image)})](${siteUrl(`/submissions/${id}`)})`}</CodeBlock>
    </Section>
  );
}
