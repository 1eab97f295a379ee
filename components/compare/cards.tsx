import { X } from "lucide-react";
import { ScoreAndCost } from "@/components/board/big-figures";
import { PartialBadge } from "@/components/board/partial-badge";
import { StandingBadge, TunedBadge } from "@/components/board/standing";
import { Mark, seriesColour } from "@/components/charts/colour";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { Byline } from "@/components/ui/organisation";
import { varied, withQuery } from "@/components/ui/url";
import { policyOf } from "@/lib/accounts/policy";
import { numberInLinks } from "@/lib/benchmarks/versions";
import { count } from "@/lib/display";
import { findingOf } from "@/lib/leaderboard/comparisons/finding";
import { kindName } from "@/lib/leaderboard/rankings/kinds";
import type { CompareProps } from "./props";

export function Finding({ comparison, here }: CompareProps) {
  const { headline, details, caveats } = findingOf(comparison);
  const { common, size, isHeld } = comparison;
  const shared = common?.positions.length ?? size;
  return (
    <section aria-label="Finding" className="card text-[15px] leading-relaxed wrap-anywhere">
      <p>
        <b className="font-bold">{headline}</b> {details}{" "}
        <span className="text-soft">{caveats}</span>{" "}
        {shared < size && (
          <Link href={varied(here, { common: !isHeld || null })} scroll={false}>
            {isHeld
              ? `Count all ${count(size)} documents.`
              : `Compare them on the ${count(shared)} that all attempted.`}
          </Link>
        )}
      </p>
    </section>
  );
}

function Card({ comparison, here, at }: CompareProps & { at: number }) {
  const { benchmark, standings, entries, names, figure, ranked } = comparison;
  const entry = entries[at]!;
  const { rank } = entry;
  const about = [
    kindName(entry.category),
    rank && `rank ${rank} of ${ranked}`,
    entry.commit.slice(0, 12),
  ];
  const others = entries.filter((other) => other !== entry).map(({ id }) => id);
  return (
    <li
      className="card flex flex-col gap-2 border-t-3 sm:py-4"
      style={{ borderTopColor: seriesColour(at) }}
    >
      <div className="flex grow items-start justify-between gap-2">
        <div className="min-w-0">
          <h2 className="text-sm">
            <Mark series={at} />
            <Link
              href={withQuery(`/systems/${entry.systemSlug}`, { board: benchmark.slug })}
              className="quiet-link"
            >
              {names[at]}
            </Link>
          </h2>
          <p className="aside mt-0.5 flex flex-wrap items-center gap-x-2 gap-y-1 wrap-anywhere">
            <span>
              <Byline of={entry} facts={about} />
            </span>
            {policyOf(benchmark).isContest && <StandingBadge standing={entry.standing} />}
            {!!comparison.contenders[at]!.run?.submission.combines.length && (
              <Badge>Combination</Badge>
            )}
            <PartialBadge run={entry} />
            {entry.tuned && <TunedBadge />}
            {entry.sawAnswers && <Badge tone="warn">had seen the answers</Badge>}
          </p>
        </div>
        <Link
          href={varied(here, { ids: others.join(",") })}
          scroll={false}
          aria-label={`Remove ${names[at]}`}
          className="-m-1.5 rounded-md p-1.5 text-soft hover:bg-wash print:hidden"
        >
          <X aria-hidden className="size-4" />
        </Link>
      </div>
      <div className="flex flex-wrap items-end gap-x-7 gap-y-1">
        <ScoreAndCost entry={entry} figure={figure} />
        {entry.submissionId && (
          <Link
            href={withQuery(`/submissions/${entry.submissionId}`, {
              version: numberInLinks(standings.version),
            })}
            aria-label={`Open the run of ${names[at]}`}
            className="link ml-auto py-0.5 text-xs"
          >
            Open the run
          </Link>
        )}
      </div>
    </li>
  );
}

export function Cards(props: CompareProps) {
  const { entries } = props.comparison;
  return (
    <ul
      aria-label="Systems"
      className={`grid gap-3 sm:grid-cols-2 ${[2, 4].includes(entries.length) ? "" : "lg:grid-cols-3"}`}
    >
      {entries.map(({ id }, at) => (
        <Card key={id} {...props} at={at} />
      ))}
    </ul>
  );
}
