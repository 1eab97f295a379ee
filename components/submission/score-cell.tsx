import { LowerBound } from "@/components/ui/figure";
import { ScoreBar } from "@/components/ui/score-bar";
import { percent } from "@/lib/display";

export function ScoreCell({ score, exact }: { score: number; exact: boolean }) {
  return (
    <td className="w-px sm:w-1/4">
      <span className="flex items-center gap-2.5 max-sm:[&>.score-bar]:hidden">
        <b className="min-w-13 text-left">
          <LowerBound exact={exact} />
          {percent(score)}
        </b>
        <ScoreBar score={score} series={0} />
      </span>
    </td>
  );
}
