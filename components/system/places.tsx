import { BigFigure, ScoreAndCost } from "@/components/board/big-figures";
import { systemHref } from "@/components/board/links";
import { PartialBadge } from "@/components/board/partial-badge";
import { StandingBadge } from "@/components/board/standing";
import { seriesColour } from "@/components/charts/colour";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/notice";
import { policyOf } from "@/lib/accounts/policy";
import { percent, plural } from "@/lib/display";
import { configurationText, isOwnBoard } from "@/lib/leaderboard/systems/describe";
import { leadOf } from "@/lib/leaderboard/systems/lead";
import type { Place } from "@/lib/leaderboard/systems/place";
import type { SystemView } from "@/lib/leaderboard/systems/read-system";
import type { Strength } from "@/lib/leaderboard/systems/strengths";
import { along } from "../ui/score-bar";

interface LeadProps {
  place: Place;
  strengths: Strength[];
  /** The configuration that it speaks of, where the product has others. */
  ran?: string;
}

export function Lead({ place, strengths, ran }: LeadProps) {
  const { headline, details, caveat } = leadOf(place, strengths);
  return (
    <section aria-label="Finding" className="card text-[15px] leading-relaxed wrap-anywhere">
      <p>
        <b className="font-bold">{headline}</b> {details}{" "}
        <span className="text-soft">{caveat}</span>
      </p>
      {ran && <p className="aside">Configuration: {ran}</p>}
    </section>
  );
}

/** Every other system as a tick, and this one as a dot. */
function Strip({ place: { entry, rivals, figure } }: { place: Place }) {
  const scores = [entry, ...rivals].map((each) => each[figure]!);
  const low = Math.min(...scores);
  const high = Math.max(...scores);
  if (low === high || entry[figure] === null) return null;
  const xOf = (score: number) => along((score - low) / (high - low));
  return (
    <div aria-hidden className="aside flex items-center gap-3 tabular-nums">
      {percent(low)}
      <svg className="h-5 min-w-0 grow overflow-visible">
        <line x2="100%" y1="10" y2="10" stroke="var(--rule)" />
        {[...new Set(scores.slice(1).map(xOf))].map((x) => (
          <line key={x} x1={x} x2={x} y1="4" y2="16" stroke="var(--edge)" strokeOpacity={0.7} />
        ))}
        <circle
          cx={xOf(scores[0]!)}
          cy="10"
          r="6.5"
          fill={seriesColour(0)}
          stroke="var(--paper)"
          strokeWidth={1.5}
        />
      </svg>
      {percent(high)}
    </div>
  );
}

function Figures({ place }: { place: Place }) {
  const { entry, figure, rank, rivals, isOnBoard } = place;
  return (
    <>
      <div className="flex flex-wrap gap-x-7 gap-y-1">
        {rank !== null && isOnBoard && (
          <BigFigure value={`#${rank}`}>of {rivals.length + 1}</BigFigure>
        )}
        <ScoreAndCost entry={entry} figure={figure} />
      </div>
      <Strip place={place} />
    </>
  );
}

/** A card for each configuration on each board. Choosing one puts it in view below. */
export function Places({ view }: { view: SystemView }) {
  const hasChoice = view.appearances.length > 1;
  return (
    <ul
      aria-label="Benchmarks"
      className="grid grid-cols-[repeat(auto-fit,minmax(min(21rem,100%),1fr))] gap-3"
    >
      {view.appearances.map(({ configuration, benchmark, place }) => {
        const isInView =
          benchmark === view.benchmark &&
          configuration === view.configuration &&
          place === view.place;
        const ran = place && configurationText(benchmark.slug, place.entry, view.product);
        const documents = place?.entry.documents;
        const facts = [documents && plural(documents, "document"), ran].filter(Boolean);
        return (
          <li
            key={`${benchmark.id} ${configuration.id} ${place?.table}`}
            className={`card relative space-y-2 sm:py-4 ${hasChoice && isInView ? "border-ink ring-1 ring-ink" : ""}`}
          >
            <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
              <h2 className="text-sm">
                {hasChoice ? (
                  <Link
                    href={systemHref(configuration.slug, benchmark.slug, place?.table)}
                    scroll={false}
                    aria-current={isInView}
                    className="quiet-link after:absolute after:inset-0"
                  >
                    {benchmark.name}
                  </Link>
                ) : (
                  benchmark.name
                )}
              </h2>
              {place && policyOf(benchmark).isContest && (
                <StandingBadge standing={place.entry.standing} />
              )}
              {isOwnBoard(view.product, benchmark.slug) && <Badge tone="warn">its own test</Badge>}
              {place?.entry.tuned && <Badge tone="warn">tuned on the test set</Badge>}
              {place && !place.isOnBoard && <Badge>Not on the board</Badge>}
              {place && <PartialBadge run={place.entry} />}
              {place?.entry.sawAnswers && <Badge tone="warn">had seen the answers</Badge>}
            </div>
            {place ? (
              <Figures place={place} />
            ) : (
              <p className="text-soft">No run is scored here yet.</p>
            )}
            {facts.length > 0 && <p className="aside wrap-anywhere">{facts.join(" · ")}</p>}
          </li>
        );
      })}
    </ul>
  );
}
