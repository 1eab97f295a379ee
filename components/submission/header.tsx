import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { systemHref } from "@/components/board/links";
import { StandingBadge } from "@/components/board/standing";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { Byline } from "@/components/ui/organisation";
import { PageHeader } from "@/components/ui/page-header";
import { withQuery, type Changes } from "@/components/ui/url";
import { policyOf } from "@/lib/accounts/policy";
import { isVerifiedName } from "@/lib/accounts/teams/name";
import { numberInLinks } from "@/lib/benchmarks/versions";
import { count, day, plural } from "@/lib/display";
import { standingOf } from "@/lib/leaderboard/rankings/entries";
import type { SubmissionView } from "@/lib/leaderboard/runs/submission";
import { VerifiedNote } from "./verified-note";
import { UNPUBLISHED } from "./visibility";

const Outside = ({ href }: { href: string }) => (
  <a href={href} rel="nofollow ugc noreferrer">
    {new URL(href).host}
  </a>
);

function Credit({ source }: { source: string }) {
  return (
    <p>
      These outputs were published{" "}
      {/^https?:\/\/\S+$/.test(source) && URL.canParse(source) ? (
        <>
          at <Outside href={source} />
        </>
      ) : (
        `by ${source}`
      )}
      , and scored here by this site’s rules.
    </p>
  );
}

interface Props {
  view: SubmissionView;
  kept: Changes;
  /** Controls that stand beside the title. */
  children: ReactNode;
}

export function SubmissionHeader({ view, kept, children }: Props) {
  const { submission, standings, version, matched, isOwner, team } = view;
  const { id, system, label, commit, link, notes, source, visibility, benchmark } = submission;
  const { organisation } = submission;
  const organisationVerified = isVerifiedName(organisation, submission.profile);
  const isCombination = submission.combines.length > 0;
  const earlier = numberInLinks(version);
  const documents = Math.max(matched, standings.catalog.documents.length);
  const facts = [
    // A baseline's badge says it already.
    standingOf(submission) !== "baseline" && submission.category,
    `Submitted ${day(submission.createdAt)}`,
    commit && `Commit ${commit.replace(/^([\da-f]{10})[\da-f]{30,}$/, "$1")}`,
    `${count(matched)} of ${plural(documents, "document")} matched`,
  ];
  const profile = view.run?.submission.profile;
  return (
    <PageHeader
      above={
        <>
          <Link href={withQuery(`/benchmarks/${benchmark.slug}`, kept)}>{benchmark.name}</Link>{" "}
          {earlier && `version ${earlier}, which has been replaced`}
        </>
      }
      title={
        <>
          {system} {label && <span className="font-medium text-soft">{label}</span>}
        </>
      }
      actions={
        <>
          {children}
          {isOwner && !source && !isCombination && (
            <Link
              href={
                submission.isRunHere
                  ? `/benchmarks/${benchmark.slug}/outputs`
                  : withQuery(`/benchmarks/${benchmark.slug}/submit`, { after: id })
              }
              className="button"
            >
              <Plus aria-hidden className="size-4" />{" "}
              {submission.isRunHere ? "Run it again" : "Submit the next run"}
            </Link>
          )}
        </>
      }
    >
      <p>
        {(policyOf(benchmark).isContest || submission.isRunHere) && (
          <StandingBadge standing={standingOf(submission)} />
        )}{" "}
        {visibility !== "public" && <Badge>{UNPUBLISHED[visibility]}</Badge>}{" "}
        {isCombination && <Badge>Combination</Badge>}{" "}
        {submission.pinned && <Badge>Pinned baseline</Badge>}{" "}
        {submission.sawAnswers && <Badge tone="warn">Saw the answers</Badge>}{" "}
        {team && (
          <>
            <Link href={`/teams/${team.id}`}>Your team’s run</Link> ·{" "}
          </>
        )}
        <Byline of={{ organisation, organisationVerified }} facts={facts} />
        {link && (
          <>
            {" "}
            · <Outside href={link} />
          </>
        )}
        {profile && (
          <>
            {" "}
            · <Link href={systemHref(profile.slug, benchmark.slug)}>About this system</Link>
          </>
        )}
      </p>
      <VerifiedNote submission={submission} />
      {source && <Credit source={source} />}
      {notes && <p className="whitespace-pre-line">{notes}</p>}
    </PageHeader>
  );
}
