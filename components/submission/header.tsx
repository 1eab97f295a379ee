import { StandingBadge } from "@/components/board/standing";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { withQuery } from "@/components/ui/url";
import { numberInLinks } from "@/lib/benchmarks/versions";
import { count, day, plural } from "@/lib/display";
import { standingOf } from "@/lib/leaderboard/entries";
import type { SubmissionView } from "@/lib/leaderboard/submission";

export function SubmissionHeader({
  view: { submission, standings, version, matched },
}: {
  view: SubmissionView;
}) {
  const { system, organisation, category, link, notes, visibility, createdAt, benchmark } =
    submission;
  const earlier = numberInLinks(version);
  return (
    <header className="min-w-0 space-y-1 wrap-anywhere">
      <p className="text-xs">
        <Link href={withQuery(`/benchmarks/${benchmark.slug}`, { version: earlier })}>
          {benchmark.name}
        </Link>{" "}
        {earlier && `version ${earlier}, which has been replaced`}
      </p>
      <div>
        <h1 className="mr-2 inline">{system}</h1>
        <StandingBadge standing={standingOf(submission)} />{" "}
        {visibility !== "public" && <Badge>{visibility}</Badge>}
      </div>
      <p className="text-soft">
        {[
          organisation,
          category,
          `Submitted ${day(createdAt)}`,
          `${count(matched)} of ${plural(Math.max(matched, standings.catalog.documents.length), "document")} matched`,
        ]
          .filter(Boolean)
          .join(" · ")}{" "}
        {link && (
          <a href={link} rel="nofollow ugc noreferrer">
            {new URL(link).host}
          </a>
        )}
      </p>
      {notes && <p className="max-w-3xl whitespace-pre-line">{notes}</p>}
    </header>
  );
}
