import { MetricLabel, Percent } from "@/components/ui/figure";
import { ScoreBar } from "@/components/ui/score-bar";
import type { MetricName } from "@/lib/leaderboard/scores/figures";
import { column } from "../ui/table";

export function ScoreCell({ score, exact }: { score: number; exact: boolean }) {
  return (
    <td className="w-px sm:w-1/4">
      <span className="flex items-center gap-2.5 max-sm:[&>.score-bar]:hidden">
        <b className="min-w-13 text-left">
          <Percent score={score} exact={exact} />
        </b>
        <ScoreBar score={score} series={0} />
      </span>
    </td>
  );
}

/** The headings of the accuracy, and of other figures for which a phone has no room. */
export const figureHeads = (others: readonly MetricName[]) => [
  column(<MetricLabel name="valueF1" />, "text"),
  ...others.map((name) => column(<MetricLabel name={name} />, "wide")),
];
