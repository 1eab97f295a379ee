import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { CodeBlock, Section } from "@/components/ui/section";
import { policyOf } from "@/lib/accounts/policy";
import { minute } from "@/lib/display";
import { repeatsOf } from "@/lib/leaderboard/scores/mean";
import type { SubmissionView } from "@/lib/leaderboard/runs/submission";
import { siteUrl } from "@/lib/runtime/site-url";
import type { Submission } from "@/lib/store/generated/client";
import { detailsStamp, moderationStamp } from "@/lib/submissions/details";
import { deleteRun, editRun, moderateRun, setPublished } from "./actions";
import { CombinationNote } from "./combination-note";
import { HideButton, VerifyButton } from "./decision-buttons";
import { DetailsFields } from "./details-fields";
import { PinButton } from "./regression";

/** Where a submission stands, and its owner's way to publish or withdraw it. */
export function PublishPanel({ view }: { view: SubmissionView }) {
  const { submission, standings, mean, isOwner, slice, team, wouldWait } = view;
  if (submission.combines.length) return <CombinationNote view={view} />;
  if (!mean) return null;
  const { id, visibility, publishNote, systemId, benchmark } = submission;
  const group = repeatsOf(mean).map((run) => run.submission);
  const onBoard = group.some((run) => run.onBoard);
  // On an account's own benchmark, a run is simply there.
  if (!policyOf(benchmark).isContest && onBoard) return null;
  const all = mean.repeats && `all ${group.length} repeats`;
  const { rank, of } = standings.ranking(slice).placeOf(mean);
  const within = slice.tags.length ? ` in ${standings.catalog.describe(slice)}` : "";
  const place = <b>{`rank ${rank} of ${of}${within}`}</b>;
  const standing = standings.current.find(
    (each) => each.submission.systemId === systemId,
  )?.submission;
  const other = standing && group.every((run) => run.id !== standing.id) && (
    <Link href={`/submissions/${standing.id}`}>
      the run {standing.label ? `“${standing.label}”` : `of ${minute(standing.createdAt)} UTC`}
    </Link>
  );
  const texts = {
    private: (
      <>
        Only {team ? `the members of ${team.name}` : "you"} can see this. Published,{" "}
        {all ? `the mean of ${all}` : "it"} would take {place}
        {other && <>, in place of {other}</>}. {publishNote}{" "}
        {wouldWait && <b>It would first wait for an admin. {wouldWait}</b>}
      </>
    ),
    held: <>This waits for an admin before it is public. {publishNote}</>,
    blocked: (
      <>An admin has taken this off the board.{publishNote && ` Their reason: “${publishNote}”`}</>
    ),
    public: onBoard ? (
      <>
        Published{all && ` as the mean of ${all}`}, at {place} on{" "}
        <Link href={`/benchmarks/${benchmark.slug}`}>the board</Link>.
      </>
    ) : (
      <>
        This run is public, but the board shows {other || "no run"} for this system.
        {other && " That is the one that its owner published last."}
      </>
    ),
  };
  const canGoOnBoard = visibility === "private" || (visibility === "public" && !onBoard);
  return (
    <Notice tone={onBoard ? "good" : canGoOnBoard ? "info" : "warn"}>
      <div className="flex flex-wrap items-start gap-x-2 gap-y-3 [&>form]:-my-1.5">
        <p className="grow basis-48">{texts[visibility]}</p>
        {isOwner && canGoOnBoard && (
          <ActionForm
            action={setPublished}
            fields={{ id, published: "true" }}
            primary={visibility === "private"}
            submit={
              visibility === "private"
                ? `Publish ${all ?? ""}`.trim()
                : `Put ${all ? "their mean" : "this run"} on the board`
            }
          />
        )}
        {isOwner && (visibility === "public" || visibility === "held") && (
          <ActionForm
            action={setPublished}
            fields={{ id, published: "false" }}
            submit={all ? `Withdraw ${all}` : "Withdraw"}
            confirm={
              onBoard
                ? `Withdraw ${all ?? "this run"}? Its system leaves the board until you put another run there.`
                : undefined
            }
          />
        )}
      </div>
    </Notice>
  );
}

export function Moderation({ submission }: { submission: Submission }) {
  const { id, system, visibility, verified, verifiedNote } = submission;
  const stamp = moderationStamp(submission);
  const decisions = {
    Approve: ["held", "blocked"].includes(visibility) && "approve",
    Unverify: verified && "unverify",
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
              fields={{ id, decision, stamp }}
              submit={label}
            />
          ),
      )}
      <VerifyButton {...{ id, system, stamp }} note={verified ? verifiedNote : undefined} />
      {["held", "public"].includes(visibility) && <HideButton id={id} system={system} />}
    </div>
  );
}

export function OwnerTools({
  view: { submission, hasFiles, status, mean, run },
  isAlone,
}: {
  view: SubmissionView;
  /** It has no baseline, and so no verdict to offer pinning beside. */
  isAlone: boolean;
}) {
  const { id, system, repeatGroup } = submission;
  const isOnBoard = !!mean && repeatsOf(mean).some((each) => each.submission.onBoard);
  const warning = [
    isOnBoard &&
      `It stands for ${system} on the board. The system then leaves the board until you publish another run, and citations show it as withdrawn.`,
    submission.pinned && "It is the pinned baseline.",
  ].filter(Boolean);
  const withGroup = !!repeatGroup && status !== "failed";
  return (
    <Section title="Edit or delete">
      <details className="max-w-2xl">
        <summary className="link py-1">Edit the details</summary>
        <ActionForm action={editRun} fields={{ id, stamp: detailsStamp(submission) }} submit="Save">
          <DetailsFields values={submission} />
        </ActionForm>
      </details>
      {run && isAlone && <PinButton run={run} />}
      {hasFiles && (
        <p>
          <a href={`/api/v1/submissions/${id}/files.zip`}>Download the files that you uploaded</a>
        </p>
      )}
      <ActionForm
        action={deleteRun}
        fields={{ id, ...(withGroup && { repeats: "true" }) }}
        submit={withGroup ? "Delete it and its repeats" : "Delete this submission"}
        confirm={[
          ...warning,
          withGroup
            ? `Delete every run of “${repeatGroup}” and their files for good? They still count towards your quota.`
            : "Delete this submission and its files for good? It still counts towards your quota.",
        ].join(" ")}
      />
    </Section>
  );
}

export function BadgeSnippet({ id }: { id: string }) {
  const image = `/api/v1/submissions/${id}/badge.svg`;
  return (
    <Section title="Badge">
      <img src={image} alt="This submission's badge" height={20} />
      <details>
        <summary className="link py-1">Show its Markdown</summary>
        <CodeBlock>{`[![Score and rank](${siteUrl(image)})](${siteUrl(`/submissions/${id}`)})`}</CodeBlock>
      </details>
    </Section>
  );
}
