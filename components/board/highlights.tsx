import { KindMark } from "@/components/charts/colour";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Stat, Stats } from "@/components/ui/stat";
import { plural } from "@/lib/display";
import type { Board } from "@/lib/leaderboard/rankings/board";
import { isPartial } from "@/lib/leaderboard/rankings/entries";
import { highlightsOf, type Highlight } from "@/lib/leaderboard/views/highlights";
import { isEstimate, METRICS } from "@/lib/leaderboard/scores/figures";
import { systemHref } from "./links";

function unitOf({ unit, tied, barely, close, winner, metric }: Highlight): string {
  const doubt = [
    isEstimate(winner, metric) && "estimated",
    tied && `tied with ${plural(tied, "other")}`,
    !tied && !close && barely && `just ahead of ${plural(barely, "other")}`,
    close &&
      `${plural(close, tied ? "more" : "other", tied ? "more" : "others")} too close to call`,
  ];
  return [unit, ...doubt].filter(Boolean).join(", ");
}

export function Highlights({ board }: { board: Board }) {
  const highlights = highlightsOf(board);
  if (board.matching.length && board.matching.every(isPartial))
    return (
      <Notice>
        No run here has attempted all of these documents, and one that is skipped scores zero.
        Choose a slice to compare the runs where they overlap.
      </Notice>
    );
  if (!highlights.length) return null;
  return (
    <Stats label="Highlights">
      {highlights.map((each) => (
        <Stat
          key={each.question}
          label={each.question}
          value={METRICS[each.metric].format(each.value)}
          unit={unitOf(each)}
        >
          <KindMark kind={each.winner.kind} />
          <Link
            href={systemHref(each.winner.systemSlug, board.benchmark.slug)}
            className="quiet-link font-semibold"
          >
            {each.winner.system}
          </Link>
        </Stat>
      ))}
    </Stats>
  );
}
